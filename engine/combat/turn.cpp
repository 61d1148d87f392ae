#include "engine/combat/turn.hpp"

#include <bit>

#include "engine/combat/choice.hpp"
#include "engine/combat/lingering.hpp"
#include "engine/combat/mending.hpp"
#include "engine/combat/perform.hpp"
#include "engine/combat/rationing.hpp"
#include "engine/harm/dying.hpp"
#include "engine/harm/healing.hpp"

namespace respite {
namespace {

void regenerate(Battle& battle, Creature& creature) {
  if (creature.has(Trait::survivor) && creature.up() && creature.bloodied())
    heal(battle.scene, creature, creature.amount(Trait::survivor), HealingSource::feature);
  if (!creature.has(Trait::regeneration)) return;
  const bool stopped = creature.stance.regeneration_stopped;
  creature.stance.regeneration_stopped = false;
  if (!stopped && (creature.up() || creature.has(Trait::regenerates_from_zero)))
    heal(battle.scene, creature, creature.amount(Trait::regeneration), HealingSource::feature);
  if (!creature.up() && !in_party(creature)) die(battle.scene, creature, Cause::none);
  update_standing(battle, creature);
}

void recharge(Battle& battle, Creature& creature) {
  const Profile& profile = *creature.true_form;
  for (PoolMask spent = profile.playbook.rolled_pools & ~creature.pools_left; spent != 0;
       spent &= spent - 1) {
    const auto id = static_cast<PoolId>(std::countr_zero(spent));
    if (battle.scene.dice.roll(6) < profile.pools[id].recharge_on) continue;
    creature.set_uses(id, profile.pools[id].uses);
    battle.scene.tell("{} recharges {}.", creature, profile.pools[id].name);
  }
}

/// Auras, gazes and frightful presence.
void take_free_actions(Battle& battle, Creature& creature) {
  for (const Option& option : creature.profile->playbook.triggered[Timing::free]) {
    if (!can_go_on(battle, creature) || creature.has(Condition::surprised)) return;
    if (!can_pay(creature, option, creature.pools_left) || !is_timely(battle, creature, option.action->when))
      continue;
    if (!is_hostile(option.aim) || likely_victim(battle, creature, *option.strike) != nullptr)
      perform(battle, creature, option);
  }
}

void start_turn(Battle& battle, Creature& creature) {
  if (creature.stance.minds_turns) effects_at_turn_start(battle, creature);
  if (!creature.alive() || battle.over) return;
  if (!creature.up() && in_party(creature)) {
    ++creature.record.turns_down;
    if (creature.life == Life::dying) death_save(battle.scene, creature);
    after_harm(battle, creature, creature);
    update_standing(battle, creature);
  }
  if (creature.profile->playbook.busy_turns) {
    regenerate(battle, creature);
    recharge(battle, creature);
    creature.stance.legendary_actions = static_cast<std::uint8_t>(creature.amount(Trait::legendary_actions));
    take_free_actions(battle, creature);
  }
  if (creature.stance.prone && creature.can_act() &&
      !creature.conditions.has_any({Condition::grappled, Condition::restrained})) {
    creature.stance.prone = false;
    creature.refresh();
  }
}

void regrow_heads(Battle& battle, Creature& hydra) {
  constexpr int kHitPointsInAHead = 10;
  constexpr int kMostHeads = 100;
  const int grown = hydra.stance.regeneration_stopped || !hydra.up() ? 0 : 2 * hydra.stance.heads_severed;
  hydra.stance.heads_severed = 0;
  hydra.stance.regeneration_stopped = false;
  if (grown == 0) return;
  battle.scene.tell("{} grows {} heads.", hydra, grown);
  hydra.stance.heads_gained =
      static_cast<std::int8_t>(std::min(hydra.stance.heads_gained + grown, kMostHeads));
  heal(battle.scene, hydra, grown * kHitPointsInAHead, HealingSource::feature);
}

[[gnu::noinline]] void end_turn(Battle& battle, Creature& creature) {
  if (creature.has(Condition::hasted) && !creature.has(Condition::surprised)) basic_attack(battle, creature);
  if (battle.turn.hacked != nullptr) settle_hacking(battle);
  if (creature.stance.minds_turns) effects_at_turn_end(battle, creature);
  if (creature.has(Trait::many_heads)) regrow_heads(battle, creature);
  if (creature.stance.surprised) {
    creature.stance.surprised = false;
    creature.refresh();
  }
}

void attack_an_ally(Battle& battle, Creature& creature) {
  const Roster& allies = allies_of(creature).standing;
  if (allies.size() < 2) return;
  Creature* victim = allies[battle.scene.dice.pick(allies.size() - 1)];
  if (victim == &creature) victim = allies[allies.size() - 1];
  const Action* routine = creature.profile->playbook.routine;
  if (creature.has(Condition::dominated) && routine != nullptr)
    return perform(battle, creature, {.action = routine}, victim);
  basic_attack(battle, creature, victim);
}

/// Plays the turn of a creature that is not its own master. False if it may act after all.
bool act_unwillingly(Battle& battle, Creature& creature) {
  if (creature.has(Condition::surprised)) return true;
  if (creature.has(Condition::dominated)) {
    attack_an_ally(battle, creature);
    return true;
  }
  if (!creature.has(Condition::confused)) return creature.stance.minds_turns && struggle(battle, creature);
  const int face = battle.scene.dice.roll(10);
  if (face == 7) attack_an_ally(battle, creature);
  if (face == 8) basic_attack(battle, creature);
  return face <= 8;
}

/// Starts the turn, and says whether the creature is free to act in it.
[[gnu::noinline]] bool gets_to_act(Battle& battle, Creature& creature) {
  start_turn(battle, creature);
  return can_go_on(battle, creature) && !act_unwillingly(battle, creature);
}

void take_action(Battle& battle, Creature& creature, const Option* option) {
  if (option == nullptr || !can_go_on(battle, creature)) return;
  battle.turn.attacked |= option->attack_damage > 0 && !option->action->spell_level;
  perform(battle, creature, *option);
}

/// Settles which gives way when the two choices cannot both be taken.
void reconcile(Chooser& chooser, const Playbook& playbook, Choice& action, Choice& bonus) {
  if (action.option == nullptr || bonus.option == nullptr) return;
  const bool two_spells = action.option->levelled && bonus.option->action->spell_level &&
                          bonus.option->pools == bonus.option->spends;
  const bool same_pool = (action.option->spends & bonus.option->spends) != 0;
  if (!two_spells && !same_pool) return;
  const Choice lesser_action = chooser.best_of(playbook.action, false);
  const Choice lesser_bonus = chooser.best_of(playbook.bonus_action.offence, false);
  if (lesser_action.worth + bonus.worth > action.worth + lesser_bonus.worth)
    action = lesser_action;
  else
    bonus = lesser_bonus;
}

void take_bonus_action(Battle& battle, Creature& creature, const Option& option) {
  if (!can_go_on(battle, creature) || !can_pay(creature, option, creature.pools_left) ||
      !is_timely(battle, creature, option.action->when))
    return;
  battle.turn.cast_with_bonus_action = option.action->spell_level && option.pools == option.spends;
  perform(battle, creature, option);
}

/// Chooses and takes an action, if it still has one, and a bonus action.
[[gnu::noinline]] void act_by_choice(Battle& battle, Creature& creature, bool has_action) {
  const Profile* const shape = creature.profile;
  const Playbook& playbook = shape->playbook;
  Chooser chooser(battle, creature);
  Choice action =
      has_action ? chooser.best_of(playbook.action, !battle.turn.cast_with_bonus_action) : Choice{};
  if (has_action && action.option == nullptr) action = chooser.best_of(playbook.fallbacks);
  const bool has_bonus =
      !playbook.bonus_action.empty && !battle.turn.bonus_action_used && !creature.has(Condition::slowed);
  Choice bonus = has_bonus ? chooser.best_of(playbook.bonus_action, !battle.turn.cast_with_action) : Choice{};
  reconcile(chooser, playbook, action, bonus);

  const bool bonus_first = bonus.option != nullptr && goes_before_the_action(*bonus.option);
  if (bonus_first) take_bonus_action(battle, creature, *bonus.option);
  if (creature.profile != shape) return;
  if (action.option != nullptr && can_pay(creature, *action.option, creature.pools_left))
    take_action(battle, creature, action.option);
  if (bonus.option != nullptr && !bonus_first) take_bonus_action(battle, creature, *bonus.option);

  if (!creature.has(Trait::action_surge) || !can_spend(battle, creature, Trait::action_surge) ||
      !can_go_on(battle, creature))
    return;
  Chooser afterwards(battle, creature);
  if (afterwards.rounds_left() < 0.5F) return;
  spend(battle, creature, Trait::action_surge);
  battle.scene.tell("{} uses action surge.", creature);
  take_action(battle, creature,
              afterwards.best_of(playbook.action, !battle.turn.cast_with_bonus_action).option);
}

[[gnu::noinline]] void take_legendary_actions(Battle& battle) {
  for (Creature& foe : battle.foes) {
    if (foe.stance.legendary_actions == 0 || !can_go_on(battle, foe) || foe.has(Condition::surprised))
      continue;
    battle.turn = {};
    Chooser chooser(battle, foe);
    Choice best;
    for (const Option& option : foe.profile->playbook.triggered[Timing::legendary]) {
      const int cost = option.action->legendary_cost;
      if (cost > foe.stance.legendary_actions || !can_pay(foe, option, foe.pools_left)) continue;
      const float each = chooser.worth(option) / static_cast<float>(std::max(cost, 1));
      if (each > best.worth) best = {&option, each};
    }
    if (best.option == nullptr) continue;
    foe.stance.legendary_actions -= static_cast<std::uint8_t>(best.option->action->legendary_cost);
    battle.scene.tell("{} takes a legendary action.", foe);
    perform(battle, foe, *best.option);
  }
}

[[gnu::always_inline]] inline void play_turn(Battle& battle, Creature& creature) {
  using enum Complication;
  battle.turn = {};
  creature.stance.reacted = creature.stance.reckless = false;
  if (!creature.complications.has(upkeep) || gets_to_act(battle, creature)) {
    const bool has_action =
        !(creature.complications | allies_of(creature).complications).has(mending) || !mend(battle, creature);
    if ((creature.complications | allies_of(creature).complications).has(choice))
      act_by_choice(battle, creature, has_action);
    else if (has_action)
      make_strikes(battle, creature, *creature.profile->playbook.opening);
  }
  if (creature.complications.has(upkeep) || battle.turn.hacked != nullptr) end_turn(battle, creature);
  if (allies_of(creature).complications.has(legendary) && creature.alive()) take_legendary_actions(battle);
}

}  // namespace

void take_turn(Battle& battle, Creature& creature) { play_turn(battle, creature); }

void take_turns(Battle& battle, Stream stream, std::uint64_t first_section) {
  for (Creature* const creature : battle.order) {
    // The effects of the dead still run out on their turns.
    if (!creature->alive() && !creature->stance.minds_turns) continue;
    battle.scene.dice.seek(stream, first_section + creature->stance.member);
    battle.acting = creature->stance.place;
    play_turn(battle, *creature);
    if (battle.over) return;
  }
}

}  // namespace respite
