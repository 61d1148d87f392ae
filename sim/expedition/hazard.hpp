#pragma once

#include "engine/harm/scene.hpp"
#include "sim/scenario/itinerary.hpp"

namespace respite::expedition {

/// Rolls the hazard for each member that it strikes, and tends to the fallen until nobody is dying.
void suffer(Scene& scene, const scenario::Hazard& hazard, Stream stream);

}  // namespace respite::expedition
