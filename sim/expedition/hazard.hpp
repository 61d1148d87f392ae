#pragma once

#include "engine/world/world.hpp"
#include "sim/scenario/room.hpp"

namespace respite::expedition {

/// Unless the party spots and disarms the hazard, rolls it for each member that it strikes, and tends to the
/// fallen until nobody is dying. True if it was sprung.
bool suffer(World& world, const scenario::Hazard& hazard, Stream stream);

}  // namespace respite::expedition
