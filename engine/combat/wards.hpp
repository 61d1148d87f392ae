// What wards do when their bearer is attacked or hurt, and the ending of effects by a spell.
#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

/// Whom a strike at a sheltered target goes to: that one if the attacker saves, or else another, or nobody.
Creature* pass_the_shelter(Battle& battle, Creature& attacker, const Strike& strike, Creature& target);

/// Whoever is bonded to the target takes the same damage.
void share_damage(Battle& battle, const Creature& target, int amount);

/// Carries out an option of relief, where it does most good.
void relieve(Battle& battle, Creature& user, const Option& option);

}  // namespace respite
