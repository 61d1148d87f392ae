// Raising, curing, restoring and the spells of the morning.
#pragma once

#include "engine/resting/camp_state.hpp"

namespace respite {

/// Notes when each of the newly dead died, and when the party will have the body.
void note_deaths(CampState& camp);

/// Raises, wakes, cures and restores whom the party can, as far as each is worth the cost.
void raise_and_cure(CampState& camp);
/// What `Camp::buy_cures` does.
void cure_in_town(CampState& camp);

/// Whether `raise_and_cure` would do something for the member, once its casters have their slots back.
bool mending_in_prospect(const CampState& camp, int member);

/// The `dawn` actions: mage armor, aid.
void cast_daily_boons(CampState& camp);

/// Ends them, for everyone.
void end_daily_boons(CampState& camp);

}  // namespace respite
