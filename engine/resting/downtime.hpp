// What days of downtime buy: the extended rest's recovery points, or recuperating.
#pragma once

#include "engine/resting/camp_state.hpp"

namespace respite {

/// Whether the member has anything that recovery points can buy.
bool has_use_for_points(const CampState& camp, int member);

/// Rolls hit dice for points, one at a time, and buys as soon as it can, while there is something to buy.
void roll_for_points(CampState& camp, int member);

/// The member's extended rest is over: unspent points and unused advantage are lost.
void lose_points(CampState& camp, int member);
void end_extended_rest(CampState& camp);

/// At the end of a day of downtime. It comes to a save every few days in a row.
void recuperate(CampState& camp, int member);

}  // namespace respite
