#include "engine/combat/mending.hpp"

#include <algorithm>

#include "engine/combat/odds.hpp"
#include "engine/combat/perform.hpp"
#include "engine/combat/rationing.hpp"
#include "engine/combat/struggle.hpp"
#include "engine/harm/foresight.hpp"
#include "engine/harm/healing.hpp"
#include "engine/harm/rescue.hpp"

namespace respite {
namespace {

bool can_be_healed(const Battle& battle, const Creature& healer, const Creature& ally) {
  return can_regain_hp(ally) && ally.form_hp == 0 && can_reach(battle, healer, ally, Reach::ranged);
}

/// The ally with fewest hit points; of those at 0, one who is dying.
Creature* worst_hurt(Battle& battle, const Creature& healer) {
  Creature* worst = nullptr;
  const auto hp_of = [](const Creature& ally) { return ally.life == Life::dying ? -1 : ally.hp; };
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
    if (!action.spell_level || !battle.turn.cast_with_bonus_action) return &option;
  }
  return nullptr;
}

bool heal_with_bonus_action(Battle& battle, Creature& healer, const Prescription& wanted) {
  if (battle.turn.bonus_action_used || healer.has(Condition::slowed)) return false;
  const Option* option = cheapest(battle, healer, healer.profile->playbook.bonus_action.healing, wanted);
  if (option == nullptr) return false;
  battle.turn.bonus_action_used = true;
  battle.turn.cast_with_bonus_action = option->action->spell_level.has_value();
  perform(battle, healer, *option, &wanted.patient);
  return true;
}

bool heal_with_action(Battle& battle, Creature& healer, const Prescription& wanted) {
  const Option* option = cheapest(battle, healer, healer.profile->playbook.action.healing, wanted);
  if (option != nullptr) perform(battle, healer, *option, &wanted.patient);
  battle.turn.cast_with_action = option != nullptr && option->levelled;
  return option != nullptr;
}

/// Second wind and the like cost nobody else anything, so they are used as soon as none of it is wasted.
void catch_breath(Battle& battle, Creature& healer) {
  if (battle.turn.bonus_action_used || !healer.bloodied() || healer.has(Condition::slowed)) return;
  for (const Option& option : healer.profile->playbook.bonus_action.healing) {
    if (option.aim != Aim::self || option.slot > 0 || !can_use(battle, healer, option, healer.pools_left))
      continue;
    battle.turn.bonus_action_used = true;
    return perform(battle, healer, option);
  }
}

bool surge(Battle& battle, Creature& creature) {
  return creature.hp * 3 <= creature.max_hp && take_healing_surge(battle.world, creature);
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

bool first_aid(Battle& battle, Creature& helper) {
  if (!battle.world.tactics.first_aid || !battle.party().has_fallen() || helper.form_hp > 0) return false;
  // The last one standing has to keep fighting, and ending the fight is the best help of all.
  if (battle.party().count() == 1 || can_finish_this_round(battle)) return false;
  for (Creature& ally : battle.party().members()) {
    if (ally.life != Life::dying || !cannot_wait(battle, ally) ||
        !can_reach(battle, helper, ally, Reach::ranged))
      continue;
    give_first_aid(battle.world, helper, ally);
    return true;
  }
  return false;
}

/// Heals by the first of `prescriptions` that it can meet, with a bonus action for preference. True if it
/// took the action, which is worth it only for healing of `least`.
bool meet_first(Battle& battle, Creature& healer, float least,
                std::initializer_list<Prescription> prescriptions) {
  for (Prescription wanted : prescriptions) {
    if (heal_with_bonus_action(battle, healer, wanted)) return false;
    wanted.at_least = std::max(wanted.at_least, least);
    if (heal_with_action(battle, healer, wanted)) return true;
  }
  return false;
}

bool raise_fallen(Battle& battle, Creature& healer, Creature& patient) {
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
bool heal_standing(Battle& battle, Creature& healer, Creature& patient, bool early) {
  const float blow = heaviest_blow(foes_of(healer));
  const float shortfall = blow + 1 - static_cast<float>(patient.hp);
  if (shortfall <= 0) return false;
  const bool potions = battle.world.tactics.potions == Potions::freely;
  if (!early) return battle.desperate && heal_with_action(battle, healer, {patient, 2 * blow, 1, potions});
  return !heal_with_bonus_action(battle, healer, {patient, shortfall, 1, potions}) &&
         heal_with_action(battle, healer, {patient, std::max(shortfall, blow), 1, potions});
}

}  // namespace

void raise_with_a_word(Battle& battle, Creature& healer) {
  Creature* const patient = worst_hurt(battle, healer);
  if (patient != nullptr && !patient->up() && battle.world.tactics.healing != CombatHealing::never)
    heal_with_bonus_action(battle, healer, {*patient, 0, 1, false});
}

bool tend_allies(Battle& battle, Creature& healer) {
  if (healer.sides_with_party() && !battle.lingering.empty() && free_a_friend(battle, healer)) return true;
  const bool early = !healer.is_character() || battle.world.tactics.healing == CombatHealing::early ||
                     fears_marks(battle.world, healer);
  if (!early && !battle.desperate && !healer.bloodied() && !allies_of(healer).has_fallen()) return false;
  if (!healer.is_character() || battle.world.tactics.healing != CombatHealing::never) {
    Creature* const patient = worst_hurt(battle, healer);
    if (patient == nullptr && !allies_of(healer).has_fallen()) return false;
    if (patient != nullptr && (patient->up() ? heal_standing(battle, healer, *patient, early)
                                             : raise_fallen(battle, healer, *patient)))
      return true;
    catch_breath(battle, healer);
  }
  return healer.is_character() && (first_aid(battle, healer) || surge(battle, healer));
}

}  // namespace respite
