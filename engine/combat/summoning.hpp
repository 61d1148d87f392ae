// Monsters that come of another creature: those that it calls, and the halves of an ooze.
#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

/// Brings a monster in to serve `master`. Null if the fight is over or full.
Creature* conjure(Battle& battle, const Creature& master, const Profile& monster);

/// Splits an ooze that has just met damage of these types, if that is what it does.
void split(Battle& battle, Creature& ooze, DamageTypes met, bool was_bloodied);

}  // namespace respite
