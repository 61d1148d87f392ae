// Running away, on either side.
#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

/// On its own turn, a character judges whether the fight is lost, and runs if it or another has judged so.
/// True if that was its turn.
bool retreat(Battle& battle, Creature& member);

/// On its own turn, a monster on a beaten side may run or yield, and one runs when the plot says so. True if
/// it has.
bool lose_heart(Battle& battle, Creature& monster);

/// After a fight that nobody in the party is left standing in: the fate of those who did not get away.
void leave_to_the_foes(Battle& battle, bool fled);

}  // namespace respite
