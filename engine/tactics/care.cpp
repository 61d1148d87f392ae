#include "engine/tactics/care.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace respite {
namespace {

// A condition that wears off sooner than this is waited out.
constexpr int kWorthCuringMinutes = 61;
// On the road, a greater restoration and its diamond dust are kept for losses at least this bad.
constexpr int kGraveExhaustion = 3;
constexpr int kGraveAbilityLoss = 4;
constexpr int kGraveLossPercent = 25;
constexpr int kDowntimeLossPercent = 10;

// Points of percent by which a party heals sooner where a drop leaves marks.
constexpr int kWariness = 15;

const Option* first_usable(const World& world, const Creature& helper, std::span<const Option> options,
                           const Creature& patient) {
  for (const Option& option : options) {
    const bool barred =
        option.action->source == HealingSource::potion && world.tactics.potions == Potions::never;
    if (!barred && can_go_to(option, helper, patient) && can_use_at_leisure(helper, option)) return &option;
  }
  return nullptr;
}

bool lacks(const Creature& creature, const Effect& boon) {
  return (!boon.max_bonus.empty() && creature.max_bonus == 0) || (boon.ac > creature.daily_ac) ||
         (!boon.temp_hp.empty() && creature.temp_hp == 0) || !creature.daily.has_all(boon.conditions);
}

// Without a long rest behind them, a caster keeps the better half of their slots.
bool can_spare(const Helper& caster) {
  return std::ranges::all_of(caster.action().costs, [&](Cost cost) {
    return cost.uses == 0 || 2 * caster.user->uses[cost.pool] > caster.user->true_form->pools[cost.pool].uses;
  });
}

}  // namespace

const Option* choose_rescue(const World& world, const Creature& helper, const Creature& dying) {
  if (dying.has(Condition::unhealable)) return nullptr;
  const Playbook& playbook = helper.profile->playbook;
  const Option* const action = first_usable(world, helper, playbook.action.healing, dying);
  return action != nullptr ? action : first_usable(world, helper, playbook.bonus_action.healing, dying);
}

const Option* choose_stabiliser(const World& world, const Creature& helper, const Creature& dying) {
  return first_usable(world, helper, helper.profile->playbook.stabilisers, dying);
}

bool badly_hurt(const World& world, const Creature& creature) {
  int percent = world.tactics.heal_below;
  if (percent > 0 && fears_marks(world, creature)) percent += kWariness;
  return creature.hp * 100 < creature.max_hp * percent;
}

void order_by_need(std::span<Creature*> patients) {
  std::ranges::sort(patients, [](const Creature* a, const Creature* b) {
    return std::pair(std::int64_t{a->hp} * b->max_hp, a) < std::pair(std::int64_t{b->hp} * a->max_hp, b);
  });
}

float healing_worth(const Helper& helper, std::span<Creature* const> patients) {
  const Option& remedy = *helper.remedy;
  const float healing = helper.effect().healing.mean();
  const EnumSet<Knack> knacks = helper.effect().knacks;
  const bool from_pool = knacks.has(Knack::heals_from_pool);
  float healed = 0;
  int reached = 0;
  for (const Creature* const patient : patients) {
    if (!helper.reaches(*patient)) continue;
    // A rest for the whole party outweighs any healing.
    if (knacks.has(Knack::rests)) return kMaxHitPoints;
    if (from_pool) return 1 / remedy.camp_price;
    const int room =
        knacks.has(Knack::heals_to_half) ? patient->max_hp / 2 - patient->hp : patient->missing_hp();
    healed += std::clamp(static_cast<float>(room), 0.0F, std::max(healing, 0.0F));
    if (++reached == remedy.targets) break;
  }
  return (knacks.has(Knack::shares_healing) ? std::min(healed, healing) : healed) / remedy.camp_price;
}

Conditions conditions_worth_curing(const Creature& creature) {
  Conditions worth_curing;
  for (const LastingCondition& lasting : creature.lasting_conditions) {
    const bool disabling = lasting.minutes > 0 && kIncapacitating.has(lasting.condition);
    if (disabling || lasting.minutes >= kWorthCuringMinutes) worth_curing |= lasting.condition;
  }
  return worth_curing;
}

bool worth_restoring(const World& world, const Creature& patient, Prospects prospects) {
  const bool downtime = prospects.downtime;
  if (!needs_restoration(world, patient)) return false;
  if (patient.has(Condition::petrified) || patient.exhaustion >= kGraveExhaustion) return true;
  if (std::ranges::max(patient.ability_loss.values) >= kGraveAbilityLoss) return true;

  int lost = !patient.rules->dying.restoration_clears.is_nothing() && !prospects.rests_restore_maximum
                 ? patient.scars
                 : 0;
  if (!downtime) lost += patient.drained;
  if (downtime && lost > 0 && !prospects.points_allowed) return true;
  return lost * 100 >= patient.true_form->hp * (downtime ? kDowntimeLossPercent : kGraveLossPercent);
}

Patients choose_for_boon(const World& world, const Helper& caster, bool fresh) {
  Patients lacking;
  if (!caster.ready() || !(fresh || can_spare(caster))) return lacking;
  for (Creature& creature : world.party) {
    if (creature.up() && caster.reaches(creature) && lacks(creature, caster.effect())) lacking.add(creature);
  }
  // A spell for several is not cast for the one that an earlier casting left out.
  const std::span<Creature*> targets = lacking.all();
  const auto living = std::ranges::count_if(world.party, &Creature::alive);
  if (targets.empty() || 2 * std::ssize(targets) < std::min<std::ptrdiff_t>(caster.remedy->targets, living)) {
    lacking.clear();
    return lacking;
  }
  // The front rank first, and there the frailest.
  std::ranges::sort(targets, {}, [](const Creature* creature) {
    return std::tuple(creature->true_form->rank, creature->max_hp, creature);
  });
  return lacking;
}

}  // namespace respite
