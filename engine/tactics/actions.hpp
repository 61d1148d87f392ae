// What a creature does with its action, its bonus action and its legendary actions.
#pragma once

#include "engine/tactics/choice.hpp"

namespace respite {

struct TurnPlan {
  const Option* action = nullptr;  ///< Null if none is of any use from where it is.
  const Option* bonus_action = nullptr;
  bool dodges = false;  ///< In place of the action.
  Resolve resolve;
};
TurnPlan plan_turn(const Battle& battle, const Creature& creature, bool has_action);

// These give a plan of an action alone, or of none.
TurnPlan plan_follow_up(const Battle& battle, const Creature& creature);
TurnPlan plan_action_surge(const Battle& battle, const Creature& creature);
TurnPlan plan_legendary_action(const Battle& battle, const Creature& creature);

/// Whether a free action has anyone to be used on.
bool is_worth_taking(const Battle& battle, const Creature& creature, const Option& free_action);

RESPITE_NAMED_ENUM(Biding, dashes, dodges, stands)

/// The action of a creature that can do nothing to any foe from where it is.
Biding choose_how_to_bide(const Battle& battle, const Creature& creature);

/// A character gives up recklessness when badly hurt; a monster does not.
inline bool dares_to_be_reckless(const Creature& attacker) {
  return !attacker.is_character() || !attacker.bloodied();
}

}  // namespace respite
