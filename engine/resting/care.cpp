#include "engine/resting/care.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <tuple>
#include <utility>

#include "engine/harm/dying.hpp"
#include "engine/resting/ailments.hpp"
#include "engine/resting/healers.hpp"
#include "engine/resting/helpers.hpp"

namespace respite {
namespace {

// A condition that wears off sooner than this is waited out.
constexpr int kWorthCuringMinutes = 61;
// On the road, a greater restoration and its diamond dust are kept for losses at least this bad.
constexpr int kGraveExhaustion = 3;
constexpr int kGraveAbilityLoss = 4;
constexpr int kGraveLossPercent = 25;
constexpr int kDowntimeLossPercent = 10;

/// Whether the spell would raise the member if it were cast at `time`, or as soon after as the body is found.
bool raises(const CampState& camp, const Helper& helper, int member, int time) {
  const Camper& dead = camp.campers[member];
  return dead.found_at != kNever &&
         std::max(time, dead.found_at) - dead.died_at <= helper.effect().revives_within &&
         can_be_raised(camp.member(member));
}

Conditions conditions_worth_curing(const Creature& creature) {
  Conditions worth_curing;
  for (const LastingCondition& lasting : creature.lasting_conditions) {
    const bool disabling = lasting.minutes > 0 && kIncapacitating.has(lasting.condition);
    if (disabling || lasting.minutes >= kWorthCuringMinutes) worth_curing |= lasting.condition;
  }
  return worth_curing;
}

AilmentMask ailments_cured(const CampState& camp, const Helper& helper, int member) {
  AilmentMask cured = 0;
  for_each_bit(camp.campers[member].health.showing, [&](int index) {
    const Ailment& ailment = camp.ailments[index];
    const bool strong_enough = helper.action().spell_level.value_or(0) >= ailment.cure_level;
    if (strong_enough && helper.effect().cures.has_any(condition_of(ailment)))
      cured |= AilmentMask{1} << index;
  });
  return cured;
}

void end_ailments(CampState& camp, int member, AilmentMask cured) {
  for_each_bit(cured, [&](int index) { end_ailment(camp, member, index); });
}

bool raise(CampState& camp, int member) {
  Creature& creature = camp.member(member);
  if (camp.campers[member].found_at > camp.now) return false;
  const Helper priest = cheapest_helper(
      camp, Need::revival, [&](const Helper& helper) { return raises(camp, helper, member, camp.now); });
  if (!priest) return false;
  priest.serve(camp.world, creature);
  if (!creature.alive()) return false;
  camp.count(RestEvent::revivals);
  end_ailments(camp, member, ailments_cured(camp, priest, member));
  return true;
}

bool cures(const CampState& camp, const Helper& helper, int member) {
  const Creature& patient = camp.member(member);
  return helper.reaches(patient) && (helper.effect().cures.has_any(conditions_worth_curing(patient)) ||
                                     ailments_cured(camp, helper, member) != 0);
}

void cure(CampState& camp, int member) {
  Creature& patient = camp.member(member);
  const auto state = [&] {
    return std::pair(conditions_worth_curing(patient), camp.campers[member].health.showing);
  };
  for (auto before = state(); !before.first.empty() || before.second != 0; before = state()) {
    const Helper healer =
        cheapest_helper(camp, Need::cure, [&](const Helper& helper) { return cures(camp, helper, member); });
    if (!healer) return;
    AilmentMask cured = ailments_cured(camp, healer, member);
    healer.serve(camp.world, patient);
    if (healer.effect().knacks.has(Knack::cures_one)) cured = state() == before ? std::bit_floor(cured) : 0;
    end_ailments(camp, member, cured);
    if (state() == before) return;
  }
}

bool rests_restore_maximum(const CampState& camp) {
  return std::ranges::any_of(camp.rules.rests,
                             [](const RestKind& rest) { return rest.restores.has(Loss::maximum); });
}

bool worth_restoring(const CampState& camp, int member, bool downtime) {
  const Creature& patient = camp.member(member);
  if (!needs_restoration(camp.world, patient)) return false;
  if (patient.has(Condition::petrified) || patient.exhaustion >= kGraveExhaustion) return true;
  if (std::ranges::max(patient.ability_loss.values) >= kGraveAbilityLoss) return true;

  int lost = !patient.rules->dying.restoration_clears.is_nothing() && !rests_restore_maximum(camp)
                 ? patient.scars
                 : 0;
  if (!downtime) lost += patient.drained;
  if (downtime && lost > 0 && !camp.rules.points.allowed) return true;
  return lost * 100 >= patient.true_form->hp * (downtime ? kDowntimeLossPercent : kGraveLossPercent);
}

void restore_if_worth_it(CampState& camp, int member) {
  Creature& patient = camp.member(member);
  if (!worth_restoring(camp, member, camp.today().downtime)) return;
  const Helper healer =
      cheapest_helper(camp, Need::restoration, [&](const Helper& helper) { return helper.reaches(patient); });
  if (healer) healer.serve(camp.world, patient);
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

void cast_boon(CampState& camp, const Helper& caster) {
  if (!caster.ready() || !(camp.campers[caster.position].fresh || can_spare(caster))) return;
  Patients lacking;
  for (Creature& creature : camp.world.party) {
    if (creature.up() && caster.reaches(creature) && lacks(creature, caster.effect())) lacking.add(creature);
  }
  // A spell for several is not cast for the one that an earlier casting left out.
  const std::span<Creature*> targets = lacking.all();
  const auto living = std::ranges::count_if(camp.world.party, &Creature::alive);
  if (targets.empty() || 2 * std::ssize(targets) < std::min<std::ptrdiff_t>(caster.remedy->targets, living))
    return;
  // The front rank first, and there the frailest.
  std::ranges::sort(targets, {}, [](const Creature* creature) {
    return std::tuple(creature->true_form->rank, creature->max_hp, creature);
  });
  caster.serve(camp.world, targets);
  for (const Creature* const guest : targets | std::views::take(caster.remedy->targets)) {
    const auto member = static_cast<int>(guest->index());
    end_ailments(camp, member, ailments_cured(camp, caster, member));
  }
}

}  // namespace

void note_deaths(CampState& camp) {
  for (int member = 0; member < camp.size(); ++member) {
    Camper& camper = camp.campers[member];
    Creature& creature = camp.member(member);
    if (camper.deaths_seen == creature.record.deaths) continue;
    camper.deaths_seen = creature.record.deaths;
    camper.died_at = camper.found_at = camp.now;
    if (!std::exchange(creature.left_behind, false)) continue;
    const int wait = camp.world.tactics.return_after;
    camper.found_at = wait > 0 ? camp.now + wait : kNever;
    camp.world.tell(event::Did{creature, event::Deed::is_left_behind});
  }
}

void raise_and_cure(CampState& camp) {
  const auto fine = [](const Creature& creature) {
    return creature.up() && !has_lasting_conditions(creature) &&
           (creature.ailments | creature.scars | creature.drained | creature.exhaustion) == 0 &&
           !creature.has(Condition::sapped);
  };
  if (std::ranges::all_of(camp.world.party, fine)) return;

  // The healer may be among the fallen, and whoever is raised may be able to raise another.
  wake_the_fallen(camp);
  for (bool raised = camp.needs_met.has(Need::revival); std::exchange(raised, false);) {
    for (int member = 0; member < camp.size(); ++member) {
      if (!camp.member(member).alive()) raised |= raise(camp, member);
    }
  }
  for (int member = 0; member < camp.size(); ++member) {
    if (!camp.member(member).alive()) continue;
    if (camp.needs_met.has(Need::cure)) cure(camp, member);
    if (camp.needs_met.has(Need::restoration)) restore_if_worth_it(camp, member);
  }
}

void cure_in_town(CampState& camp) {
  for (int member = 0; member < camp.size(); ++member) {
    Creature& patient = camp.member(member);
    if (!patient.alive() || patient.has(Condition::petrified)) continue;
    for_each_bit(camp.campers[member].health.showing, [&](int index) {
      if (camp.ailments[index].kind != AilmentKind::hardship) end_ailment(camp, member, index);
    });
    if (has_lasting_conditions(patient)) patient.cure(conditions_worth_curing(patient));
  }
}

bool mending_in_prospect(const CampState& camp, int member) {
  const Creature& patient = camp.member(member);
  if (!patient.alive()) {
    // If it could be cast now it would have been, so the slot is a night away.
    return help_in_prospect(camp, Need::revival, [&](const Helper& helper) {
      return raises(camp, helper, member, std::max(camp.now, camp.today().end()));
    });
  }
  return help_in_prospect(camp, Need::cure,
                          [&](const Helper& helper) { return cures(camp, helper, member); }) ||
         help_in_prospect(camp, Need::restoration, [&](const Helper& helper) {
           return helper.reaches(patient) && worth_restoring(camp, member, true);
         });
}

void cast_daily_boons(CampState& camp) {
  for_each_helper(camp, Need::boon, [&](const Helper& caster) { cast_boon(camp, caster); });
}

void end_daily_boons(CampState& camp) {
  for (Creature& creature : camp.world.party) {
    if (creature.max_bonus != 0 || creature.daily_ac != 0 || !creature.daily.empty())
      creature.end_daily_boons();
  }
}

}  // namespace respite
