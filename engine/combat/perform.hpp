// Carrying out an action that has been chosen.
#pragma once

#include "engine/combat/attack.hpp"
#include "engine/combat/targeting.hpp"

namespace respite {

/// Whether the conditions in `when` that are about the user and its turn hold.
inline bool is_timely(const Battle& battle, const Creature& user, EnumSet<When> when) {
  if (when.empty()) return true;
  return !(when.has(When::first_round) && battle.round > 1) &&
         !(when.has(When::bloodied) && !user.bloodied()) && !(when.has(When::fresh) && user.exhaustion > 0) &&
         !(when.has(When::after_attack) && !battle.turn.attacked) &&
         !(when.has(When::after_kill) && !battle.turn.killed);
}

/// Pays for an action and carries it out. `aimed_at` is the foe that set it off, or the ally who needs it
/// most.
void perform(Battle& battle, Creature& user, const Option& option, Creature* aimed_at = nullptr);

/// Makes the strikes of an action that is paid for.
void make_strikes(Battle& battle, Creature& user, const Action& action, Creature* aimed_at = nullptr);

/// One attack with its best weapon, at `target` or at whoever comes to hand.
void basic_attack(Battle& battle, Creature& attacker, Creature* target = nullptr);

}  // namespace respite
