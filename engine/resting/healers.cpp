#include "engine/resting/healers.hpp"

#include <algorithm>

#include "engine/harm/healing.hpp"
#include "engine/resting/helpers.hpp"
#include "engine/resting/offer.hpp"

namespace respite {
namespace {

// Points of percent by which a party heals sooner where a drop leaves marks.
constexpr int kWariness = 15;

bool can_be_healed(const Creature& creature) { return can_regain_hp(creature) && creature.missing_hp() > 0; }

// Hit points for each level of slot, counting none past anyone's maximum.
float worth(const Helper& helper, std::span<Creature* const> patients) {
  const Option& remedy = *helper.remedy;
  const float healing = helper.effect().healing.mean();
  const EnumSet<Knack> knacks = helper.effect().knacks;
  const bool from_pool = knacks.has(Knack::heals_from_pool);
  float healed = 0;
  int reached = 0;
  for (const Creature* const patient : patients) {
    if (!helper.reaches(*patient)) continue;
    if (from_pool) return 1 / remedy.camp_price;
    const int room =
        knacks.has(Knack::heals_to_half) ? patient->max_hp / 2 - patient->hp : patient->missing_hp();
    healed += std::clamp(static_cast<float>(room), 0.0F, std::max(healing, 0.0F));
    if (++reached == remedy.targets) break;
  }
  return (knacks.has(Knack::shares_healing) ? std::min(healed, healing) : healed) / remedy.camp_price;
}

/// Settles a tie between two remedies of one member: the cheaper, or else the first of its actions.
bool is_thriftier(const Helper& one, const Helper& other) {
  return one.user == other.user && std::pair(one.remedy->camp_price, one.remedy->action) <
                                       std::pair(other.remedy->camp_price, other.remedy->action);
}

int total_hp(std::span<Creature* const> patients) {
  int total = 0;
  for (const Creature* const patient : patients) total += patient->hp;
  return total;
}

// Uses the best value among the remedies that are `allowed`, until nobody is `in_need` or nothing helps.
template <class InNeed, class Allowed>
void heal_while(CampState& camp, const InNeed& in_need, const Allowed& allowed) {
  if (!camp.needs_met.has(Need::healing)) return;
  for (;;) {
    Patients waiting;
    for (int member = 0; member < camp.size(); ++member) {
      if (can_be_healed(camp.member(member)) && in_need(member)) waiting.add(camp.member(member));
    }
    if (waiting.empty()) return;
    const std::span<Creature*> patients = waiting.all();
    std::ranges::sort(patients, [](const Creature* a, const Creature* b) {
      return std::pair(std::int64_t{a->hp} * b->max_hp, a) < std::pair(std::int64_t{b->hp} * a->max_hp, b);
    });

    Helper best;
    float best_worth = 0;
    for_each_helper(camp, Need::healing, [&](const Helper& helper) {
      if ((helper.remedy->pools & ~helper.user->pools_left) != 0 || !allowed(helper)) return;
      const float value = worth(helper, patients);
      if ((value > best_worth || (value == best_worth && is_thriftier(helper, best))) && helper.ready()) {
        best = helper;
        best_worth = value;
      }
    });
    if (!best) return;
    const int before = total_hp(patients);
    best.serve(camp.world, patients);
    if (total_hp(patients) == before) return;
  }
}

bool uses_supplies(const CampState& camp, const Helper& helper) {
  return (helper.remedy->spends & camp.remedies(helper.position).supplies) != 0;
}

bool badly_hurt(const World& world, const Creature& creature) {
  int percent = world.tactics.heal_below;
  if (percent > 0 && fears_marks(world, creature)) percent += kWariness;
  return creature.hp * 100 < creature.max_hp * percent;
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
      [&](const Helper& helper) {
        return camp.world.tactics.potions != Potions::never || !uses_supplies(camp, helper);
      });
}

void heal_the_badly_hurt(CampState& camp) {
  for (int member = 0; member < camp.size(); ++member) {
    if (!camp.campers[member].rules->harm.surge_dice.is_nothing()) surge(camp, member);
  }
  heal_while(
      camp, [&](int member) { return badly_hurt(camp.world, camp.member(member)); },
      [&](const Helper& helper) {
        return (camp.world.tactics.potions == Potions::freely || !uses_supplies(camp, helper)) &&
               (helper.remedy->spends & kept_for_revival(*helper.user)) == 0;
      });
}

void heal_before_rest(CampState& camp, int kind) {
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
    if (!pools) {
      const PoolMask willing =
          camp.world.tactics.spare_slots ? ~PoolMask{0} : camp.remedies(helper.position).short_rest_pools;
      pools = RestOffer::expected(camp, helper.position, kind).pools_refilled() & willing;
    }
    return (helper.remedy->spends & ~*pools) == 0 && can_rest(camp, helper.position, kind);
  };
  heal_while(camp, in_need, comes_back);
}

}  // namespace respite
