#include "engine/resting/rest.hpp"

#include <algorithm>
#include <utility>

#include "engine/harm/healing.hpp"
#include "engine/resting/ailments.hpp"
#include "engine/resting/downtime.hpp"
#include "engine/resting/features.hpp"
#include "engine/resting/helpers.hpp"

namespace respite {
namespace {

/// One member at the end of one rest.
struct Sleeper {
  CampState& camp;
  int position;
  Creature& creature;
  Camper& camper;
  const RestKind& rest;
  const RestGains& gains;
};

void end_ability_drain(const Sleeper& sleeper) {
  Creature& creature = sleeper.creature;
  if (!creature.has(Condition::sapped)) return;
  for (const Ability ability : values_of<Ability>) {
    const std::uint8_t drain = std::exchange(creature.ability_drain[ability], 0);
    if (sleeper.camp.rules.drains == DrainEnd::lasting) creature.ability_loss[ability] += drain;
  }
  creature.refresh();
}

void end_what_lasts_until_a_long_rest(const Sleeper& sleeper) {
  Creature& creature = sleeper.creature;
  if (creature.drained > 0 || creature.ordeal > 0) {
    if (sleeper.camp.rules.drains == DrainEnd::lasting) {
      creature.scars += creature.drained;
    } else if (creature.drained > 0) {
      sleeper.camp.world.tell(event::MaximumRegained{creature, event::Lessening::drain, creature.drained});
    }
    creature.drained = 0;
    if (creature.ordeal > 0) --creature.ordeal;
    creature.refresh();
  }
  sleeper.camp.count(RestEvent::temporary_dice_wasted, std::exchange(creature.temp_hit_dice, 0));
  creature.temp_hp = 0;
  creature.failures = 0;
  creature.wounded = false;
  sleeper.camper.fresh = sleeper.camper.may_prepare = true;
}

void end_what_lasts_until_a_rest(const Sleeper& sleeper) {
  const std::vector<RestKind>& rests = sleeper.camp.rules.rests;
  for_each_bit(sleeper.camper.used_rests, [&](int kind) {
    if (rests[kind].again_after.has(sleeper.rest.counts_as)) sleeper.camper.used_rests &= ~(1U << kind);
  });
  if (sleeper.rest.counts_as == RestRole::none) return;
  sleeper.creature.surged = false;
  sleeper.creature.relentless_rages = 0;
  end_ability_drain(sleeper);
  if (sleeper.rest.counts_as == RestRole::long_) end_what_lasts_until_a_long_rest(sleeper);
}

bool restore_losses(const Sleeper& sleeper) {
  Creature& creature = sleeper.creature;
  World& world = sleeper.camp.world;
  bool restored = false;
  if (creature.scars > 0 && sleeper.rest.restores.has(Loss::maximum)) {
    world.tell(event::MaximumRegained{creature, event::Lessening::scar, std::exchange(creature.scars, 0)});
    restored = true;
  }
  if (creature.has(Condition::sapped) && sleeper.rest.restores.has(Loss::abilities)) {
    creature.ability_loss = {};
    world.tell(event::Did{creature, event::Deed::regains_ability_scores});
    restored = true;
  }
  if (creature.exhaustion > 0 && sleeper.gains.exhaustion > 0 &&
      rests_ease_exhaustion(sleeper.camp, sleeper.position)) {
    creature.exhaustion -= std::min<int>(creature.exhaustion, sleeper.gains.exhaustion);
    world.tell(event::ExhaustionChanged{creature, -1});
    restored = true;
  }
  if (restored) creature.refresh();
  return restored;
}

bool recover_dice(const Sleeper& sleeper) {
  if (sleeper.gains.recover_dice == 0 && sleeper.gains.temporary_dice == 0) return false;
  Creature& creature = sleeper.creature;
  int recovered = 0;
  for (std::size_t size = HitDice::kSides.size(); size-- > 0;) {
    std::uint8_t& left = creature.hit_dice.counts[size];
    const int dice =
        std::min(sleeper.gains.recover_dice - recovered, creature.true_form->hit_dice.counts[size] - left);
    left += dice;
    recovered += dice;
  }
  sleeper.camp.count(RestEvent::dice_recovered, recovered);
  if (recovered > 0) sleeper.camp.world.tell(event::DiceGained{creature, recovered});

  // Temporary dice come from one source at a time.
  const int temporary = sleeper.gains.temporary_dice - creature.temp_hit_dice;
  if (temporary <= 0) return recovered > 0;
  creature.temp_hit_dice += temporary;
  sleeper.camp.count(RestEvent::temporary_dice_gained, temporary);
  sleeper.camp.world.tell(event::DiceGained{creature, temporary, true});
  return true;
}

bool use_a_kit(const Sleeper& sleeper) {
  const Helper medic = cheapest_helper(sleeper.camp, Need::dressing, [](const Helper&) { return true; });
  if (medic) {
    medic.serve(sleeper.camp.world, sleeper.creature);
  } else {
    sleeper.camp.count(RestEvent::kit_lacking);
    sleeper.camp.world.tell(event::Did{sleeper.creature, event::Deed::lacks_kit});
  }
  return static_cast<bool>(medic);
}

void hear_song_of_rest(const Sleeper& sleeper) {
  World& world = sleeper.camp.world;
  int sides = 0;
  for (const Creature& bard : world.party) {
    if (bard.has(Trait::song_of_rest) && bard.can_act())
      sides = std::max(sides, bard.amount(Trait::song_of_rest));
  }
  if (sides == 0 || sleeper.creature.missing_hp() == 0) return;
  world.tell(event::Did{sleeper.creature, event::Deed::hears_song_of_rest});
  heal(world, sleeper.creature, world.dice.roll(sides), HealingSource::feature);
}

bool spend_dice(const Sleeper& sleeper) {
  CampState& camp = sleeper.camp;
  if (sleeper.gains.spend_dice == 0 || !would_spend_a_die(camp, sleeper.position)) return false;
  if (sleeper.rest.needs_kit && !use_a_kit(sleeper)) return false;

  int spent = 0;
  bool wants_more = true;
  for (; wants_more && spent < sleeper.gains.spend_dice; ++spent) {
    heal_with_hit_die(camp.world, sleeper.creature);
    wants_more = wants_hit_die(camp.world, sleeper.creature);
  }
  if (wants_more && sleeper.rest.counts_as != RestRole::none) {
    camp.count(RestEvent::cap_binding);
    camp.world.tell(event::DiceCapped{sleeper.creature, spent});
  }
  if (sleeper.rest.counts_as == RestRole::short_) hear_song_of_rest(sleeper);
  return true;
}

void finish_rest_for(const Sleeper& sleeper, int kind, bool extends) {
  CampState& camp = sleeper.camp;
  const RestKind& rest = sleeper.rest;
  const auto points_at = [&](PointsTiming timing) {
    if (extends && camp.rules.points.rolled == timing) roll_for_points(camp, sleeper.position);
  };

  // 1. Under one reading, the dice left from the day become recovery points.
  points_at(PointsTiming::before_recovery);
  // 2. Effects end, and old temporary dice with them. Losses are restored.
  end_what_lasts_until_a_rest(sleeper);
  bool gained = restore_losses(sleeper);
  // 3. Dice are recovered, and new temporary ones arrive.
  gained |= recover_dice(sleeper);
  // 4. The rest's own hit points.
  const int hit_points = free_hit_points(camp, sleeper.position, kind, sleeper.camper.quality);
  if (hit_points > 0 && sleeper.creature.missing_hp() > 0) {
    gained |= heal(camp.world, sleeper.creature, hit_points, HealingSource::rest) > 0;
  }
  // 5. Dice become recovery points, and those left over hit points.
  points_at(PointsTiming::after_recovery);
  gained |= spend_dice(sleeper);
  // 6. Slots and features.
  recharge(camp.world, sleeper.creature, rest, sleeper.gains, sleeper.camper.rules->remedies);

  // A rest that gave nothing is not used up.
  if (gained && !rest.again_after.empty()) sleeper.camper.used_rests |= 1U << kind;
  switch (rest.counts_as) {
    case RestRole::none: camp.count(RestEvent::quick_rests, gained ? 1 : 0); break;
    case RestRole::short_: camp.count(RestEvent::short_rests); break;
    case RestRole::long_: camp.count(RestEvent::long_rests); break;
  }
}

}  // namespace

bool can_rest(const CampState& camp, int member, int kind) {
  const Creature& creature = camp.member(member);
  const Camper& camper = camp.campers[member];
  return creature.alive() && !creature.has(Condition::petrified) &&
         (creature.hp > 0 || !camp.rules.rests[kind].needs_hit_points) &&
         (camper.used_rests >> kind & 1U) == 0 && !camper.health.symptoms.has(Symptom::no_rest);
}

int free_hit_points(const CampState& camp, int member, int kind, Quality quality) {
  const Camper& camper = camp.campers[member];
  const EnumSet<Symptom> symptoms = camper.health.symptoms;
  const bool is_long = camp.rules.rests[kind].counts_as == RestRole::long_;
  if (symptoms.has(Symptom::only_magic_heals) || (is_long && symptoms.has(Symptom::no_rest_hit_points)))
    return 0;
  return camper.rules->gains[kind][quality].hit_points;
}

bool would_spend_a_die(const CampState& camp, int member) {
  const Creature& creature = camp.member(member);
  return creature.up() && creature.missing_hp() > 0 && !creature.has(Condition::unhealable) &&
         !camp.campers[member].health.symptoms.has(Symptom::only_magic_heals) &&
         wants_hit_die(camp.world, creature);
}

void finish_rest(CampState& camp, const Booking& booking, bool extends) {
  const RestKind& rest = camp.rules.rests[booking.kind];
  camp.schedule.record(booking);
  camp.world.tell(event::RestFinished{rest.name});
  for (int member = 0; member < camp.size(); ++member) {
    Camper& camper = camp.campers[member];
    if (!can_rest(camp, member, booking.kind) || (rest.needs_hit_points && camper.woke_at > booking.start)) {
      if (extends) lose_points(camp, member);
      continue;
    }
    camp.seek(Purpose::rest, member, booking.end - camp.today().start());
    const RestGains& gains = camper.rules->gains[booking.kind][camper.quality];
    finish_rest_for({camp, member, camp.member(member), camper, rest, gains}, booking.kind, extends);
    if (rest.counts_as == RestRole::long_) run_ailments(camp, member, Interval::long_rest);
  }
}

}  // namespace respite
