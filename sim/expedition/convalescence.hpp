// The price of an expedition in downtime.
#pragma once

#include "engine/resting/camp.hpp"
#include "sim/expedition/outcome.hpp"
#include "sim/scenario/itinerary.hpp"

namespace respite::expedition {

/// Plays downtime in a haven, from day `first_day` on, until everyone who is alive now, and no statue, is
/// whole.
Convalescence convalesce(World& world, Camp& camp, const scenario::Afterwards& afterwards, int first_day);

}  // namespace respite::expedition
