#include "engine/tactics/actions.hpp"

#include <algorithm>
#include <optional>

#include "engine/battle/effects.hpp"
#include "engine/battle/timing.hpp"
#include "engine/creature/appraisal.hpp"
#include "engine/tactics/rationing.hpp"
#include "engine/tactics/targeting.hpp"

namespace respite {
namespace {

OptionKinds barred_if(bool has_cast, const Battle& battle) {
  return has_cast ? limited_spells(battle) : OptionKinds{};
}

/// One who has nothing else to do need not weigh its attack, if that can hurt the foe at hand.
std::optional<TurnPlan> plan_sole_attack(const Battle& battle, const Creature& creature) {
  const Option* const attack = creature.profile->playbook.sole_attack;
  if (attack == nullptr || attack->range < battle.turn.gap || battle.world.takes_every_step)
    return std::nullopt;
  Creature* const target = likely_target(battle, creature, attack->reach);
  if (target == nullptr || share_taken(*target, attack->type) == 0) return std::nullopt;
  TurnPlan plan{.action = attack, .resolve = {.desperate = battle.desperate}};
  if (!is_by_chance(targeting_of(battle, creature))) plan.resolve.targets[attack->reach] = target;
  return plan;
}

/// Settles which gives way when the two choices cannot both be taken.
void reconcile(const Battle& battle, Chooser& chooser, const Playbook& playbook, Choice& action,
               Choice& bonus) {
  if (action.option == nullptr || bonus.option == nullptr) return;
  const bool two_spells = is_limited(battle, *action.option) && limits_the_action(battle, *bonus.option);
  const bool same_pool = (action.option->spends & bonus.option->spends) != 0;
  const bool two_to_keep_up = action.option->action->concentration && bonus.option->action->concentration;
  if (!two_spells && !same_pool && !two_to_keep_up) return;
  const Choice lesser_action = chooser.best_of(playbook.action.sieves, limited_spells(battle));
  const Choice lesser_bonus =
      chooser.best_of(playbook.bonus_action.sieves, {limited_spells(battle), OptionKind::boon});
  if (lesser_action.worth + bonus.worth > action.worth + lesser_bonus.worth)
    action = lesser_action;
  else
    bonus = lesser_bonus;
}

/// What can end a multiattack is not used alone, while the attacks are of any use.
Choice with_its_attacks(Chooser& chooser, const Playbook& playbook, Choice alone) {
  const auto is_the_same = [&](const Option& each) {
    return each.action->name == alone.option->action->name;
  };
  if (alone.option == nullptr || std::ranges::none_of(playbook.triggered[Timing::follow_up], is_the_same))
    return alone;
  for (const Option& option : playbook.action.offence)
    if (option.action->leads_on && option.pools == 0 && chooser.worth(option) > 0)
      return {&option, alone.worth};
  return alone;
}

const Option* best_without_magic(Chooser& chooser, const Options& options) {
  Choice best;
  for (const Option& option : options) {
    if (option.action->spell_level || option.pools != 0) continue;
    if (const float worth = chooser.worth(option); worth > best.worth) best = {&option, worth};
  }
  return best.option;
}

}  // namespace

TurnPlan plan_turn(const Battle& battle, const Creature& creature, bool has_action) {
  if (const std::optional<TurnPlan> plain = has_action ? plan_sole_attack(battle, creature) : std::nullopt)
    return *plain;
  const Playbook& playbook = creature.profile->playbook;
  Chooser chooser(battle, creature);
  Choice action = has_action ? chooser.best_of(playbook.action.sieves,
                                               barred_if(battle.turn.cast_with_bonus_action, battle))
                             : Choice{};
  if (playbook.timings.has(Timing::follow_up)) action = with_its_attacks(chooser, playbook, action);
  if (has_action && action.option == nullptr) action = chooser.best_of(playbook.fallback_sieves);
  const bool has_bonus = !battle.turn.bonus_action_used && !creature.has(Condition::slowed);
  Choice bonus = has_bonus ? chooser.best_of(playbook.bonus_action.sieves,
                                             barred_if(battle.turn.cast_with_action, battle))
                           : Choice{};
  reconcile(battle, chooser, playbook, action, bonus);
  const bool dodges = action.option != nullptr && !creature.profile->character_class.empty() &&
                      creature.bloodied() && chooser.of_dodging() > action.worth;
  return {action.option, bonus.option, dodges, chooser.resolve()};
}

TurnPlan plan_follow_up(const Battle& battle, const Creature& creature) {
  Chooser chooser(battle, creature);
  return {.action = chooser.best_of(creature.profile->playbook.follow_up_sieves).option,
          .resolve = chooser.resolve()};
}

TurnPlan plan_action_surge(const Battle& battle, const Creature& creature) {
  const Playbook& playbook = creature.profile->playbook;
  Chooser chooser(battle, creature);
  const bool has_cast = battle.turn.cast_with_bonus_action ||
                        (battle.turn.cast_with_action && battle.world.play.one_slot_a_turn);
  const Option* const second =
      creature.profile->edition == Edition::of_2024
          ? best_without_magic(chooser, playbook.action.offence)
          : chooser.best_of(playbook.action.sieves, barred_if(has_cast, battle)).option;
  // It is kept for its best attacks.
  const bool kept = chooser.rounds_left() < 0.5F || battle.turn.gap > playbook.routine_range;
  return {.action = kept ? nullptr : second, .resolve = chooser.resolve()};
}

TurnPlan plan_legendary_action(const Battle& battle, const Creature& creature) {
  Chooser chooser(battle, creature);
  Choice best;
  for (const Option& option : creature.profile->playbook.triggered[Timing::legendary]) {
    const int cost = option.action->legendary_cost;
    if (cost > creature.fight.legendary_actions || !can_pay(creature, option, creature.pools_left)) continue;
    const float each = chooser.worth(option) / static_cast<float>(std::max(cost, 1));
    if (each > best.worth) best = {&option, each};
  }
  return {.action = best.option, .resolve = chooser.resolve()};
}

bool is_worth_taking(const Battle& battle, const Creature& creature, const Option& free_action) {
  // A character pays for a lasting boon once, out of its ration.
  if (creature.is_character() && free_action.spends != 0 && free_action.aim == Aim::self &&
      free_action.effect != nullptr && free_action.effect->lingers())
    return can_pay(creature, free_action, spendable(battle, creature)) &&
           !has_boon(battle, creature, *free_action.effect, creature);
  return !is_hostile(free_action.aim) || ((!battle.apart || gap_to_nearest(creature) <= free_action.range) &&
                                          likely_victim(battle, creature, *free_action.strike) != nullptr);
}

Biding choose_how_to_bide(const Battle& battle, const Creature& creature) {
  const Playbook& playbook = creature.profile->playbook;
  if (speed_of(creature) == 0) return Biding::stands;
  if (battle.turn.gap > playbook.routine_range && !battle.turn.holds_ground) return Biding::dashes;
  return playbook.routine != nullptr ? Biding::dodges : Biding::stands;
}

}  // namespace respite
