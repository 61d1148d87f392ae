// The start and end of a fight.
#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

void take_places(Battle& battle, const Encounter& encounter);

/// Brings a monster into the fight on either side, level with the hindmost who stand there: an ally, a
/// summons, a reinforcement. If initiative has been rolled it rolls its own, loses ties, and acts when its
/// place next comes. Null if the fight is over or the world has no room. The profile must outlive the fight.
Creature* join(Battle& battle, const Profile& monster, Allegiance allegiance);

/// Ties go to the party, then to the order listed.
void roll_initiative(Battle& battle);

/// Leaves on the party only what outlasts the fight.
void stand_down(Battle& battle);

}  // namespace respite
