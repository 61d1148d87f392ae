// Running away.
#pragma once

#include "engine/combat/battle.hpp"

namespace respite {

/// Whether the party, at the start of a round, judges the fight lost.
bool wants_to_flee(Battle& battle);

/// Up to two foes for each standing character get a parting attack. Whoever can still run then carries one
/// who cannot, and the rest are left to the fate of the defeated. False if nobody got away.
bool flee(Battle& battle);

/// The fate of a character at the foes' mercy.
void leave_to_the_foes(Battle& battle, Creature& member);

}  // namespace respite
