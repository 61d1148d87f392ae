#include "engine/tactics/mending.hpp"

#include <algorithm>
#include <initializer_list>
#include <span>

#include "engine/battle/timing.hpp"
#include "engine/creature/appraisal.hpp"
#include "engine/harm/foresight.hpp"
#include "engine/harm/healing.hpp"
#include "engine/tactics/odds.hpp"

namespace respite {
namespace {

bool can_be_healed(const Battle& battle, const Creature& healer, const Creature& ally) {
  return can_regain_hp(ally) && !ally.is_summoned() && ally.form_hp == 0 &&
         can_reach(battle, healer, ally, Reach::ranged);
}

/// The ally with fewest hit points; of those at 0, the nearest death.
Creature* worst_hurt(const Battle& battle, const Creature& healer) {
  Creature* worst = nullptr;
  const auto hp_of = [](const Creature& ally) { return ally.hp - nearness_to_death(ally); };
  for (Creature& ally : allies_of(healer).members())
    if (ally.bloodied() && (worst == nullptr || hp_of(ally) < hp_of(*worst)) &&
        can_be_healed(battle, healer, ally))
      worst = &ally;
  return worst;
}

float heaviest_blow(const Side& foes) {
  float heaviest = 0;
  for (const Creature* foe : foes.standing) heaviest = std::max(heaviest, foe->profile->playbook.biggest_hit);
  return heaviest;
}

/// What healing has to do to be worth a turn.
struct Prescription {
  Creature& patient;
  float at_least;
  int targets;
  bool potions;
};

const Option* cheapest(const Battle& battle, const Creature& healer, std::span<const Option> options,
                       const Prescription& wanted) {
  const PoolMask usable = healer.pools_left & ~(wanted.patient.up() ? kept_for_revival(healer) : 0);
  for (const Option& option : options) {
    const Action& action = *option.action;
    if (option.healing < wanted.at_least || option.targets < wanted.targets ||
        !can_use(battle, healer, option, usable))
      continue;
    if (!can_go_to(option, healer, wanted.patient) ||
        (action.source == HealingSource::potion && !wanted.potions))
      continue;
    if (!is_limited(battle, option) || !battle.turn.cast_with_bonus_action) return &option;
  }
  return nullptr;
}

/// Whether the next death save could be the last, or every failure costs something for good. A party that is
/// fighting for its life spares a turn only if any failure would be the last.
bool cannot_wait(const Battle& battle, const Creature& dying) {
  const DyingRules& rules = dying.rules->dying;
  const bool hard_pressed = is_battered(battle.party());
  const int failures = hard_pressed ? 1 : rules.natural_1_failures;
  const bool counted_out = rules.failures_to_die > 0 && dying.failures + failures >= rules.failures_to_die;
  if (counted_out) return true;
  if (!dying.rules->costly.has(Cue::death_save_failure)) return false;
  const Occasion failing = occasion_of(event::DeathSavesFailed{dying, failures, Cause::failed_saves});
  return (battle.world.tactics.adapt && !hard_pressed) ||
         dying.full_max_hp() <= foresee({battle.world, dying, &failing}, Verb::scar);
}

/// The damage that a patient can expect before its own turn comes.
float peril_before_turn(const Battle& battle, const Creature& patient) {
  float threat = 0;
  for (const Creature* foe : foes_of(patient).standing)
    if (foe->can_act() && battle.turns_until(*foe) < battle.turns_until(patient))
      threat += foe->profile->playbook.threat;
  return threat * kUsualChance / static_cast<float>(allies_of(patient).front + 1);
}

bool heals_in_fights(const Battle& battle, const Creature& healer) {
  return !healer.is_character() || battle.world.tactics.healing != CombatHealing::never;
}

bool has_bonus_action(const Battle& battle, const Creature& creature) {
  return !battle.turn.bonus_action_used && !creature.has(Condition::slowed);
}

Treatment by_bonus_action(const Battle& battle, const Creature& healer, const Prescription& wanted) {
  if (!has_bonus_action(battle, healer)) return {};
  return {cheapest(battle, healer, healer.profile->playbook.bonus_action.healing, wanted), &wanted.patient};
}

Treatment by_action(const Battle& battle, const Creature& healer, const Prescription& wanted) {
  return {cheapest(battle, healer, healer.profile->playbook.action.healing, wanted), &wanted.patient};
}

/// By the first of `prescriptions` that it can meet, with a bonus action for preference. An action is worth
/// it only for healing of `least`.
Treatment meet_first(const Battle& battle, const Creature& healer, float least,
                     std::initializer_list<Prescription> prescriptions) {
  for (Prescription wanted : prescriptions) {
    if (const Treatment word = by_bonus_action(battle, healer, wanted)) return word;
    wanted.at_least = std::max(wanted.at_least, least);
    if (const Treatment touch = by_action(battle, healer, wanted)) return touch;
  }
  return {};
}

Treatment for_the_fallen(const Battle& battle, const Creature& healer, Creature& patient) {
  const bool potions = battle.world.tactics.potions != Potions::never;
  const auto fallen = static_cast<int>(std::ranges::count_if(
      allies_of(healer).members(), [](const Creature& ally) { return ally.alive() && !ally.up(); }));
  // Where each drop leaves a mark, it is worth getting up with enough to stand the next blow.
  const float enough = fears_marks(battle.world, patient)
                           ? std::min(heaviest_blow(foes_of(healer)), static_cast<float>(patient.max_hp))
                           : 0;
  // An action is wasted on someone who would be felled again before their turn.
  const bool urgent = patient.life == Life::dying && cannot_wait(battle, patient);
  return meet_first(battle, healer, urgent || !healer.is_character() ? 0 : peril_before_turn(battle, patient),
                    {{patient, fallen > 1 ? 0 : enough, std::min(fallen, 2), potions},
                     {patient, enough, 1, potions},
                     {patient, 0, 1, potions}});
}

/// Healing someone who still stands is worth a turn only if it lets them stand a blow that would have dropped
/// them. A party that does not heal early waits for the drop, unless one action would make up for two such
/// blows.
Treatment for_the_standing(const Battle& battle, const Creature& healer, Creature& patient, bool early) {
  const float blow = heaviest_blow(foes_of(healer));
  const float shortfall = blow + 1 - static_cast<float>(patient.hp);
  if (shortfall <= 0) return {};
  const bool potions = battle.world.tactics.potions == Potions::freely;
  if (!early)
    return battle.desperate ? by_action(battle, healer, {patient, 2 * blow, 1, potions}) : Treatment{};
  if (const Treatment word = by_bonus_action(battle, healer, {patient, shortfall, 1, potions})) return word;
  return by_action(battle, healer, {patient, std::max(shortfall, blow), 1, potions});
}

}  // namespace

Triage triage(const Battle& battle, const Creature& healer) {
  const bool early = !healer.is_character() || battle.world.tactics.healing == CombatHealing::early ||
                     fears_marks(battle.world, healer);
  const bool has_fallen = allies_of(healer).has_fallen();
  if (!early && !battle.desperate && !healer.bloodied() && !has_fallen) return {};
  if (!heals_in_fights(battle, healer)) return {.anyone_in_need = true};
  Creature* const patient = worst_hurt(battle, healer);
  if (patient == nullptr) return {.anyone_in_need = has_fallen};
  return {true, patient->up() ? for_the_standing(battle, healer, *patient, early)
                              : for_the_fallen(battle, healer, *patient)};
}

Treatment choose_word_for_the_fallen(const Battle& battle, const Creature& healer) {
  Creature* const patient = worst_hurt(battle, healer);
  if (patient == nullptr || patient->up() || !heals_in_fights(battle, healer)) return {};
  return by_bonus_action(battle, healer, {*patient, 0, 1, false});
}

const Option* choose_own_healing(const Battle& battle, const Creature& healer) {
  if (!healer.bloodied() || !has_bonus_action(battle, healer) || !heals_in_fights(battle, healer))
    return nullptr;
  for (const Option& option : healer.profile->playbook.bonus_action.healing)
    if (option.aim == Aim::self && option.slot == 0 && can_use(battle, healer, option, healer.pools_left))
      return &option;
  return nullptr;
}

Creature* choose_first_aid(const Battle& battle, const Creature& helper) {
  if (!battle.world.tactics.first_aid || !battle.party().has_fallen() || helper.form_hp > 0) return nullptr;
  // The last one standing has to keep fighting, and ending the fight is the best help of all.
  if (battle.party().count() == 1 || can_finish_this_round(battle)) return nullptr;
  for (Creature& ally : battle.party().members()) {
    if (ally.life != Life::dying || !cannot_wait(battle, ally) ||
        !can_reach(battle, helper, ally, Reach::ranged))
      continue;
    return &ally;
  }
  return nullptr;
}

}  // namespace respite
