#include "engine/resting/care.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

#include "engine/harm/dying.hpp"
#include "engine/resting/ailments.hpp"
#include "engine/resting/healers.hpp"
#include "engine/resting/helpers.hpp"
#include "engine/tactics/care.hpp"

namespace respite {
namespace {

/// Whether the spell would raise the member if it were cast at `time`, or as soon after as the body is found.
bool raises(const CampState& camp, const Helper& helper, int member, int time) {
  const Camper& dead = camp.campers[member];
  return dead.found_at != kNever &&
         std::max(time, dead.found_at) - dead.died_at <= helper.effect().revives_within &&
         can_be_raised(camp.member(member));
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
  const Helper priest = cheapest_helper(carers_of(camp), Need::revival, [&](const Helper& helper) {
    return raises(camp, helper, member, camp.now);
  });
  if (!priest) return false;
  serve(camp.world, priest, creature);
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
    const Helper healer = cheapest_helper(carers_of(camp), Need::cure,
                                          [&](const Helper& helper) { return cures(camp, helper, member); });
    if (!healer) return;
    AilmentMask cured = ailments_cured(camp, healer, member);
    serve(camp.world, healer, patient);
    if (healer.effect().knacks.has(Knack::cures_one)) cured = state() == before ? std::bit_floor(cured) : 0;
    end_ailments(camp, member, cured);
    if (state() == before) return;
  }
}

Prospects prospects_of(const CampState& camp, bool downtime) {
  const auto restores = [](const RestKind& rest) { return rest.restores.has(Loss::maximum); };
  return {downtime, std::ranges::any_of(camp.rules.rests, restores), camp.rules.points.allowed};
}

void restore_if_worth_it(CampState& camp, int member) {
  Creature& patient = camp.member(member);
  if (!worth_restoring(camp.world, patient, prospects_of(camp, camp.today().downtime))) return;
  const Helper healer = cheapest_helper(carers_of(camp), Need::restoration,
                                        [&](const Helper& helper) { return helper.reaches(patient); });
  if (healer) serve(camp.world, healer, patient);
}

void cast_boon(CampState& camp, const Helper& caster) {
  Patients chosen = choose_for_boon(camp.world, caster, camp.campers[caster.position].fresh);
  if (chosen.empty()) return;
  const std::span<Creature*> targets = chosen.all();
  serve(camp.world, caster, targets);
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
    const int wait = camp.world.consult(RareSetting::return_after, &Tactics::return_after);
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
    return help_in_prospect(carers_of(camp), Need::revival, [&](const Helper& helper) {
      return raises(camp, helper, member, std::max(camp.now, camp.today().end()));
    });
  }
  return help_in_prospect(carers_of(camp), Need::cure,
                          [&](const Helper& helper) { return cures(camp, helper, member); }) ||
         help_in_prospect(carers_of(camp), Need::restoration, [&](const Helper& helper) {
           return helper.reaches(patient) && worth_restoring(camp.world, patient, prospects_of(camp, true));
         });
}

void cast_daily_boons(CampState& camp) {
  for_each_helper(carers_of(camp), Need::boon, [&](const Helper& caster) { cast_boon(camp, caster); });
}

void end_daily_boons(CampState& camp) {
  for (Creature& creature : camp.world.party) {
    if (creature.max_bonus != 0 || creature.daily_ac != 0 || !creature.daily.empty())
      creature.end_daily_boons();
  }
}

}  // namespace respite
