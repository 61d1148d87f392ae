// The start and end of a fight.
#pragma once

#include "engine/combat/battle.hpp"

namespace respite {

void take_places(Battle& battle, const Encounter& encounter);

/// Notes which steps the world's tactics and story complicate. `take_places` does this too.
void heed_tactics(Battle& battle);

/// Ties go to the party, then to the order listed.
void roll_initiative(Battle& battle);

/// Leaves on the party only what outlasts the fight.
void stand_down(Battle& battle);

}  // namespace respite
