// The start and end of a fight.
#pragma once

#include "engine/combat/battle.hpp"

namespace respite {

void take_places(Battle& battle, const Encounter& encounter);

/// Ties go to the party, then to the order listed.
void roll_initiative(Battle& battle);

/// Leaves on the party only what outlasts the fight.
void stand_down(Battle& battle);

}  // namespace respite
