// Hit points from spells, features and potions, outside a fight.
#pragma once

#include "engine/resting/camp_state.hpp"

namespace respite {

/// Brings round those at 0 hp, as cheaply as can be.
void wake_the_fallen(CampState& camp);

/// Heals those under the share of their maximum that the tactics name.
void heal_the_badly_hurt(CampState& camp);

/// Spends on healing whatever a rest of this kind is about to bring back.
void heal_before_rest(CampState& camp, int kind, bool for_the_night = false);

}  // namespace respite
