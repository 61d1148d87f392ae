#include "engine/resting/healers.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "engine/harm/healing.hpp"
#include "engine/harm/reserves.hpp"
#include "engine/resting/helpers.hpp"
#include "engine/resting/offer.hpp"
#include "engine/resting/rest.hpp"
#include "engine/tactics/care.hpp"

namespace respite {
namespace {

bool can_be_healed(const Creature& creature) { return can_regain_hp(creature) && creature.missing_hp() > 0; }

int total_hp(std::span<Creature* const> patients) {
  int total = 0;
  for (const Creature* const patient : patients) total += patient->hp;
  return total;
}

/// A remedy that is also a rest is for everyone, hurt or not.
void heal_and_rest(CampState& camp, const Helper& healer) {
  Patients living;
  for (Creature& member : camp.world.party)
    if (member.alive()) living.add(member);
  order_by_need(living.all());
  const auto reached = living.all().first(std::min<std::size_t>(living.all().size(), healer.remedy->targets));
  serve(camp.world, healer, reached);
  grant_short_rest(camp, reached);
}

// Uses the best value among the remedies that are `allowed`, until nobody is `in_need` or nothing helps.
template <class InNeed, class Allowed>
void heal_while(CampState& camp, const InNeed& in_need, const Allowed& allowed, bool about_to_rest = false) {
  if (!camp.needs_met.has(Need::healing)) return;
  for (;;) {
    Patients waiting;
    for (int member = 0; member < camp.size(); ++member) {
      if (can_be_healed(camp.member(member)) && in_need(member)) waiting.add(camp.member(member));
    }
    if (waiting.empty()) return;
    const std::span<Creature*> patients = waiting.all();
    order_by_need(patients);
    const Helper best = choose_healer(carers_of(camp), patients, allowed);
    if (!best) return;
    const int before = total_hp(patients);
    if (best.effect().knacks.has(Knack::rests) && !about_to_rest)
      heal_and_rest(camp, best);
    else
      serve(camp.world, best, patients);
    if (total_hp(patients) == before) return;
  }
}

/// What a healer spends freely, since the rest or the dawn after it gives it back.
PoolMask spare_pools(const CampState& camp, int member, int kind, bool for_the_night) {
  const Remedies& remedies = camp.remedies(member);
  const RestOffer offer = RestOffer::expected(camp, member, kind);
  const PoolMask willing = camp.world.tactics.spare_slots ? ~PoolMask{0} : remedies.short_rest_pools;
  PoolMask pools = (offer.pools_refilled() & willing) | (for_the_night ? remedies.dawn_pools : 0);
  for_each_bit(remedies.partial_pools & kSlotPools, [&](int level) {
    const Pool& slots = camp.member(member).true_form->pools[level];
    if (std::min(slots.at_short_rest, offer.uses(level)) >= slots.uses) pools |= PoolMask{1} << level;
  });
  return pools;
}

void surge(CampState& camp, int member) {
  Creature& creature = camp.member(member);
  if (creature.can_act() && badly_hurt(camp.world, creature) && would_spend_a_die(camp, member))
    take_healing_surge(camp.world, creature);
}

}  // namespace

void wake_the_fallen(CampState& camp) {
  heal_while(
      camp, [&](int member) { return camp.member(member).hp == 0; },
      [&](const Helper& helper) { return spares_for_the_fallen(camp.world.tactics, helper); });
}

void heal_the_badly_hurt(CampState& camp) {
  for (int member = 0; member < camp.size(); ++member) {
    if (!camp.campers[member].rules->harm.surge_dice.is_nothing()) surge(camp, member);
  }
  heal_while(
      camp, [&](int member) { return badly_hurt(camp.world, camp.member(member)); },
      [&](const Helper& helper) { return spares_for_the_hurt(camp.world.tactics, helper); });
}

void heal_before_rest(CampState& camp, int kind, bool for_the_night) {
  const RestKind& rest = camp.rules.rests[kind];
  if (rest.counts_as == RestRole::none) return;
  const bool treatment_counts = rest.by_quality && camp.setting().party_helps;

  const auto in_need = [&](int member) {
    const Creature& patient = camp.member(member);
    const RestOffer offer = RestOffer::expected(camp, member, kind);
    if (!offer.counts() || (treatment_counts && patient.comforts.medical == 0)) return true;
    return patient.missing_hp() > offer.hit_points();
  };
  // Found when first needed: most rests need no healer.
  std::array<std::optional<PoolMask>, kMaxPartySize> spare;
  const auto comes_back = [&](const Helper& helper) {
    std::optional<PoolMask>& pools = spare[helper.position];
    if (!pools) pools = spare_pools(camp, helper.position, kind, for_the_night);
    return (helper.remedy->spends & ~*pools) == 0 && can_rest(camp, helper.position, kind);
  };
  heal_while(camp, in_need, comes_back, true);
}

}  // namespace respite
