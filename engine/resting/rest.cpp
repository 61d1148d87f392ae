#include "engine/resting/rest.hpp"

#include <algorithm>
#include <utility>

#include "engine/combat/rescue.hpp"
#include "engine/harm/healing.hpp"
#include "engine/harm/reserves.hpp"
#include "engine/harm/triggers.hpp"
#include "engine/resting/ailments.hpp"
#include "engine/resting/downtime.hpp"
#include "engine/resting/features.hpp"
#include "engine/resting/helpers.hpp"
#include "engine/resting/offer.hpp"

namespace respite {
namespace {

/// One member at the end of one rest.
struct Sleeper {
  CampState& camp;
  int position;
  Creature& creature;
  Camper& camper;
  const RestKind& rest;
  RestOffer& offer;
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
  for (const LastingCondition lasting : creature.lasting_conditions)
    if (lasting.minutes == LastingCondition::kUntilLongRest) creature.cure(lasting.condition);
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
  rest_what_is_kept(sleeper.camp.world.kept_up, sleeper.creature, sleeper.rest.counts_as);
  end_ability_drain(sleeper);
  if (sleeper.rest.counts_as == RestRole::long_) end_what_lasts_until_a_long_rest(sleeper);
}

bool restore_losses(const Sleeper& sleeper) {
  Creature& creature = sleeper.creature;
  World& world = sleeper.camp.world;
  bool restored = sleeper.rest.restores.has(Loss::maximum) && mend_scars(world, creature, kAll) > 0;
  if (creature.has(Condition::sapped) && sleeper.rest.restores.has(Loss::abilities)) {
    creature.ability_loss = {};
    creature.refresh();
    world.tell(event::Did{creature, event::Deed::regains_ability_scores});
    restored = true;
  }
  return (creature.exhaustion > 0 && ease_exhaustion(world, creature, sleeper.offer.exhaustion()) > 0) ||
         restored;
}

bool recover_dice(const Sleeper& sleeper) {
  World& world = sleeper.camp.world;
  const int recovered = recover_hit_dice(world, sleeper.creature, sleeper.offer.dice_recovered());
  const int temporary = gain_temporary_dice(world, sleeper.creature, sleeper.offer.temporary_dice());
  sleeper.camp.count(RestEvent::dice_recovered, recovered);
  sleeper.camp.count(RestEvent::temporary_dice_gained, temporary);
  return recovered + temporary > 0;
}

bool use_a_kit(const Sleeper& sleeper) {
  const Helper medic =
      cheapest_helper(carers_of(sleeper.camp), Need::dressing, [](const Helper&) { return true; });
  if (medic) {
    serve(sleeper.camp.world, medic, sleeper.creature);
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

/// Gives how many.
int spend_dice(const Sleeper& sleeper) {
  CampState& camp = sleeper.camp;
  const int most = sleeper.offer.dice_to_spend();
  if (most == 0 || (sleeper.offer.needs_kit() && !use_a_kit(sleeper))) return 0;

  const int spent = spend_hit_dice(camp.world, sleeper.creature, most);
  if (wants_hit_die(camp.world, sleeper.creature) && sleeper.rest.counts_as != RestRole::none) {
    camp.count(RestEvent::cap_binding);
    camp.world.tell(event::DiceCapped{sleeper.creature, spent});
  }
  if (sleeper.rest.counts_as == RestRole::short_) hear_song_of_rest(sleeper);
  return spent;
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
  if (sleeper.creature.missing_hp() > 0)
    gained |= heal(camp.world, sleeper.creature, sleeper.offer.hit_points(), HealingSource::rest) > 0;
  // 5. Dice become recovery points, and those left over hit points.
  points_at(PointsTiming::after_recovery);
  const int spent = spend_dice(sleeper);
  sleeper.offer.note_dice_spent(spent);
  // 6. Slots and features.
  gained |=
      recharge(camp.world, sleeper.creature, sleeper.offer, sleeper.creature.true_form->playbook.remedies) ||
      spent > 0;
  // 7. Whatever else the rules say.
  announce(camp.world, sleeper.creature, event::RestEnded{sleeper.creature, kind, rest.counts_as, spent});

  // A rest that gave nothing is not used up.
  if (gained && !rest.again_after.empty()) sleeper.camper.used_rests |= 1U << kind;
  switch (rest.counts_as) {
    case RestRole::none: camp.count(RestEvent::quick_rests, gained ? 1 : 0); break;
    case RestRole::short_: camp.count(RestEvent::short_rests); break;
    case RestRole::long_: camp.count(RestEvent::long_rests); break;
  }
}

/// False if the member gets nothing from it.
bool take_rest(CampState& camp, int member, const Booking& booking, bool extends) {
  Creature& creature = camp.member(member);
  Camper& camper = camp.campers[member];
  const RestKind& rest = camp.rules.rests[booking.kind];
  if (!can_rest(camp, member, booking.kind) || (rest.needs_hit_points && camper.woke_at > booking.start))
    return false;
  camp.seek(Purpose::rest, member, booking.end - camp.today().start());
  announce(camp.world, creature, event::RestBegan{creature, booking.kind, rest.counts_as});

  RestOffer offer = RestOffer::given(camp, member, booking.kind);
  if (const EnumSet<Benefit> withheld = std::exchange(camp.sheet(member).withheld, {}); !withheld.empty())
    camp.world.tell(event::Withheld{creature, withheld});
  if (!offer.counts()) return false;
  finish_rest_for({camp, member, creature, camper, rest, offer}, booking.kind, extends);
  if (rest.counts_as == RestRole::long_) run_ailments(camp, member, Interval::long_rest);
  return true;
}

}  // namespace

void finish_rest(CampState& camp, const Booking& booking, bool extends) {
  camp.schedule.record(booking);
  camp.world.tell(event::RestFinished{camp.rules.rests[booking.kind].name});
  for (int member = 0; member < camp.size(); ++member)
    if (!take_rest(camp, member, booking, extends) && extends) lose_points(camp, member);
}

void grant_short_rest(CampState& camp, std::span<Creature* const> members) {
  const std::vector<RestKind>& rests = camp.rules.rests;
  const auto rest = std::ranges::find(rests, RestRole::short_, &RestKind::counts_as);
  if (rest == rests.end()) return;
  const Booking booking{static_cast<int>(rest - rests.begin()), camp.now, camp.now};
  camp.world.tell(event::RestFinished{rest->name});
  for (const Creature* const member : members)
    take_rest(camp, static_cast<int>(member->index()), booking, false);
  tend_the_dying(camp.world);
}

}  // namespace respite
