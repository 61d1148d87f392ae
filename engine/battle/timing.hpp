// Whether the moment allows an action.
#pragma once

#include "engine/battle/reach.hpp"
#include "engine/creature/usable.hpp"
#include "engine/harm/d20.hpp"

namespace respite {

struct Hit {
  Creature& attacker;
  Creature& target;
  const Action& action;
  const Strike& strike;
  Edge edge;
  bool critical = false;
};

inline bool can_go_on(const Battle& battle, const Creature& creature) {
  return !battle.over && creature.can_act();
}

inline bool is_its_turn(const Battle& battle, const Creature& creature) {
  return creature.fight.place == battle.acting;
}

inline bool is_unengaged(const Battle& battle, const Creature& creature) {
  return !creature.conditions.has_any({Condition::grappled, Condition::swallowed}) &&
         (!is_engaged(battle, creature) || foes_of(creature).front == 0);
}

/// Whether the conditions in `when` that are about the user and its turn hold.
inline bool is_timely(const Battle& battle, const Creature& user, EnumSet<When> when) {
  if (when.empty()) return true;
  return (!when.has(When::first_round) || battle.round == 1 || battle.turn.closed) &&
         (!when.has(When::unengaged) || is_unengaged(battle, user)) && is_fit_for(user, when) &&
         (!when.has(When::reckless) || (user.fight.reckless && is_its_turn(battle, user))) &&
         (!when.has(When::unmoved) || !battle.turn.moved) &&
         (!when.has(When::after_attack) || battle.turn.attacked) &&
         (!when.has(When::after_hitting_bloodied) || battle.turn.hit_bloodied) &&
         (!when.has(When::after_kill) || battle.turn.killed);
}

inline bool can_use(const Battle& battle, const Creature& user, const Option& option, PoolMask usable) {
  return can_use(user, option, usable) && is_timely(battle, user, option.action->when);
}

/// The spells of which a turn holds only one.
inline OptionKind limited_spells(const Battle& battle) {
  return battle.world.play.one_slot_a_turn ? OptionKind::slotted : OptionKind::levelled;
}
inline bool is_limited(const Battle& battle, const Option& option) {
  return option.kinds.has(limited_spells(battle));
}

/// Whether taking it as a bonus action rules such a spell out.
inline bool limits_the_action(const Battle& battle, const Option& option) {
  if (battle.world.play.one_slot_a_turn) return is_limited(battle, option);
  return option.action->spell_level && option.pools == option.spends;
}

/// Whether the conditions about the attack in `when` hold. `user` is whoever would act on it.
bool applies(const Creature& user, EnumSet<When> when, const Hit& hit);

/// For a reaction to a hit.
inline bool can_answer(const Battle& battle, const Creature& user, const Option& option, const Hit& hit,
                       PoolMask usable) {
  return can_use(battle, user, option, usable) && applies(user, option.action->when, hit);
}

/// `index` is its place among the attacker's riders.
bool can_add_rider(const Battle& battle, const Hit& hit, const Option& rider, std::size_t index);

}  // namespace respite
