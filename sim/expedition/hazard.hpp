#pragma once

#include "engine/world/world.hpp"
#include "sim/scenario/itinerary.hpp"

namespace respite::expedition {

/// Rolls the hazard for each member that it strikes, and tends to the fallen until nobody is dying.
void suffer(World& world, const scenario::Hazard& hazard, Stream stream);

}  // namespace respite::expedition
