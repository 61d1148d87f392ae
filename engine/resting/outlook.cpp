#include "engine/resting/outlook.hpp"

#include <algorithm>

#include "engine/harm/counters.hpp"
#include "engine/harm/foresight.hpp"
#include "engine/resting/ailments.hpp"
#include "engine/resting/care.hpp"
#include "engine/resting/downtime.hpp"
#include "engine/resting/features.hpp"
#include "engine/resting/helpers.hpp"
#include "engine/resting/offer.hpp"

namespace respite::outlook {
namespace {

// Dice that the member could spend at this rest, before any that it recovers.
int spendable_dice(const CampState& camp, int member, const RestOffer& offer) {
  const Creature& creature = camp.member(member);
  const int limit = offer.dice_to_spend();
  const auto any_kit = [](const Helper&) { return true; };
  if (limit == 0 || (offer.needs_kit() && !cheapest_helper(carers_of(camp), Need::dressing, any_kit)))
    return 0;
  return std::min(limit, creature.hit_dice.total() + creature.temp_hit_dice);
}

Quality best_possible(const Setting* setting) {
  if (setting == nullptr) return Quality::modest;
  Ratings best;
  for (const Factor factor : values_of<Factor>) {
    const Course& course = setting->courses[setting->alike ? Factor::food : factor];
    const auto raise_to_best_of = [&](const Odds& odds) {
      best[factor] = std::max(best[factor], odds.pick(1 - 1e-12));
    };
    std::ranges::for_each(course.nights, raise_to_best_of);
    std::ranges::for_each(course.after, raise_to_best_of);
  }
  const Quality drawn = std::max(overall(best, true), overall(best, false));
  return setting->party_helps ? std::max(drawn, Quality::modest) : drawn;
}

bool has_passing_condition(const Creature& creature) {
  return std::ranges::any_of(creature.lasting_conditions, [](const LastingCondition& lasting) {
    return lasting.minutes > 0 && lasting.minutes != LastingCondition::kUntilCured;
  });
}

bool has_passing_ailment(const CampState& camp, int member) {
  const AilmentState& health = camp.campers[member].health;
  bool passes = health.caught != health.showing;
  for_each_bit(health.showing, [&](int index) { passes |= camp.ailments[index].ends != AilmentEnd::cure; });
  return passes || (camp.rules.recuperating.days > 0 && ailment_against_healing(camp, member));
}

bool rest_would_improve(const CampState& camp, int member, const RestOffer& offer) {
  const Creature& creature = camp.member(member);
  const RestKind& rest = offer.rest;
  const bool has_dice = next_hit_die(creature) > 0 || offer.temporary_dice() > 0;

  if (offer.dice_recovered() > 0 && hit_dice_spent(creature) > 0) return true;
  if (creature.missing_hp() > 0 && !creature.has(Condition::unhealable) && offer.hit_points() > 0)
    return true;
  if (spendable_dice(camp, member, offer) > 0 || offer.exhaustion() > 0 || offer.triggers_could_mend())
    return true;
  if (creature.scars > 0 && rest.restores.has(Loss::maximum)) return true;
  if (creature.has(Condition::sapped) && rest.restores.has(Loss::abilities)) return true;
  if (rest.counts_as != RestRole::none && std::ranges::max(creature.ability_drain.values) > 0) return true;
  if (rest.counts_as != RestRole::long_) return false;
  return creature.drained > 0 || creature.ordeal > 0 ||
         (camp.rules.points.allowed && has_dice && has_use_for_points(camp, member));
}

bool healing_in_prospect(const CampState& camp, const Creature& patient) {
  if (!camp.world.tactics.spare_slots || patient.missing_hp() == 0 ||
      patient.conditions.has_any({Condition::unhealable, Condition::petrified})) {
    return false;
  }
  return help_in_prospect(carers_of(camp), Need::healing, [&](const Helper& helper) {
    return helper.reaches(patient) && !helper.effect().knacks.has(Knack::heals_to_half) &&
           (helper.remedy->spends & camp.remedies(helper.position).supplies) == 0;
  });
}

// Where only dice heal, the last few hit points stay missing for as long as the tactics waste no die.
bool healed(const CampState& camp, int member) {
  const Creature& creature = camp.member(member);
  if (creature.missing_hp() == 0) return true;
  const auto gives_hit_points = [&](const auto& gains) {
    return std::ranges::any_of(gains.values, [&](const RestGains& at) {
      return Figuring{camp.world, creature}.whole(at.hit_points) > 0;
    });
  };
  return next_hit_die(creature) > 0 && !wants_hit_die(camp.world, creature) &&
         std::ranges::none_of(camp.campers[member].rules->gains, gives_hit_points);
}

}  // namespace

std::optional<int> helpless_until(const CampState& camp) {
  int until = 0;
  for (int member = 0; member < camp.size(); ++member) {
    const Creature& creature = camp.member(member);
    if (!creature.alive() || creature.can_act()) continue;
    if (!creature.up()) until = std::max(until, camp.campers[member].wakes_at);
    for (const LastingCondition& lasting : creature.lasting_conditions) {
      if (kIncapacitating.has(lasting.condition) && lasting.minutes != LastingCondition::kUntilCured)
        until = std::max(until, camp.now + lasting.minutes);
    }
  }
  return until > camp.now ? std::optional(until - camp.today().start()) : std::nullopt;
}

RestValue value_of(const CampState& camp, int kind) {
  RestValue value;
  for (int member = 0; member < camp.size(); ++member) {
    const RestOffer offer = RestOffer::expected(camp, member, kind);
    if (!offer.counts()) continue;
    const Creature& creature = camp.member(member);
    if (creature.missing_hp() > 0 && !creature.has(Condition::unhealable)) {
      const int twice_each = std::max(1, next_hit_die(creature) + 1 + 2 * constitution_modifier(creature)) *
                             creature.true_form->hit_die_times;
      const int from_dice = (spendable_dice(camp, member, offer) * twice_each + 1) / 2;
      value.hit_points +=
          std::min(creature.missing_hp(), offer.hit_points() + from_dice + offer.triggered_healing());
    }
    value.uses += uses_to_regain(creature, offer, camp.remedies(member));
    value.dice += std::min(offer.dice_recovered(), hit_dice_spent(creature));
  }
  return value;
}

bool saves_dice_before_night(const CampState& camp, int kind) {
  const std::optional<Booking> booking = camp.schedule.tonight();
  if (!booking || booking->kind == kind) return false;
  for (int member = 0; member < camp.size(); ++member) {
    const Creature& creature = camp.member(member);
    const RestOffer now = RestOffer::expected(camp, member, kind);
    if (!now.counts() || spendable_dice(camp, member, now) == 0) continue;
    const RestOffer night = RestOffer::expected(camp, member, booking->kind);
    if (creature.missing_hp() <= night.hit_points()) continue;
    const int recovered = std::min(night.dice_recovered(), creature.true_form->hit_dice.total());
    if (recovered > hit_dice_spent(creature) ||
        (night.rest.counts_as == RestRole::long_ && creature.temp_hit_dice > 0))
      return true;
  }
  return false;
}

bool whole(const CampState& camp, int member) {
  const Creature& creature = camp.member(member);
  bool ailing = false;
  for_each_bit(creature.ailments, [&](int index) { ailing |= !camp.ailments[index].harmless(); });
  return creature.up() && healed(camp, member) && creature.full_max_hp() >= creature.true_form->hp &&
         creature.scars == 0 && creature.exhaustion == 0 && creature.ordeal == 0 && !ailing &&
         !is_burdened(creature) && !creature.has(Condition::sapped) && hit_dice_spent(creature) == 0 &&
         !has_lasting_conditions(creature);
}

bool can_improve(const CampState& camp, int member, const Day& day) {
  const Creature& creature = camp.member(member);
  if (whole(camp, member)) return false;
  if (mending_in_prospect(camp, member)) return true;
  if (!creature.alive()) return false;
  if (creature.hp == 0 || has_passing_condition(creature) || has_passing_ailment(camp, member) ||
      healing_in_prospect(camp, creature)) {
    return true;
  }
  const Prospect best{{day.number, day.haven, day.downtime}, best_possible(day.setting)};
  for (int kind = 0; kind < std::ssize(camp.rules.rests); ++kind) {
    const RestOffer offer = RestOffer::expected(camp, member, kind, best);
    if ((day.haven || !offer.rest.needs_haven) && offer.counts() && rest_would_improve(camp, member, offer))
      return true;
  }
  const Occasion passing{{Cue::dawn, Cue::downtime_day}};
  const Occasion counting{.cues = Cue::counter_rise, .which = static_cast<Which>(~Which{0})};
  return could_mend({camp.world, creature, &passing, nullptr, &best}) ||
         could_mend({camp.world, creature, &counting, nullptr, &best});
}

}  // namespace respite::outlook
