#include "engine/creature/remedies.hpp"

#include <algorithm>
#include <tuple>

#include "engine/creature/appraisal.hpp"

namespace respite {
namespace {

// What a use is worth, in levels of spell slots.
constexpr float kAlmostFree = 0.01F;
constexpr float kShortRestDiscount = 0.25F;
constexpr float kSupplyPrice = 3;
constexpr float kPointOfPool = 0.1F;

float camp_price_of(const Profile& profile, Cost cost) {
  const Pool& pool = profile.pools[cost.pool];
  if (pool.recharge == Recharge::never) return kSupplyPrice * cost.uses;
  const bool slot = cost.pool < kFirstFeaturePool;
  const float each = slot ? cost.pool : std::max(kPointOfPool, 1.0F / std::max(pool.uses, 1));
  return each * cost.uses *
         (pool.recharge == Recharge::long_rest || pool.recharge == Recharge::dawn ? 1 : kShortRestDiscount);
}

bool serves_in_camp(const Action& action) {
  constexpr EnumSet<Timing> kAtLeisure{Timing::action, Timing::bonus_action, Timing::camp, Timing::dawn};
  return kAtLeisure.has(action.timing) && std::ranges::all_of(action.strikes, [](const Strike& strike) {
           return strike.aim == Aim::self || strike.aim == Aim::ally;
         });
}

EnumSet<Need> needs_met(const Action& action, const Effect& effect) {
  if (action.timing == Timing::dawn) return Need::boon;
  if (effect.revives_within > 0) return Need::revival;
  EnumSet<Need> needs;
  if (!effect.healing.empty() || effect.knacks.has(Knack::heals_from_pool)) needs |= Need::healing;
  if (!effect.cures.empty()) needs |= Need::cure;
  if (effect.knacks.has(Knack::restores)) needs |= Need::restoration;
  return needs;
}

/// Adds the action once for each need that it meets in camp, by the first effect that meets it. Gives those
/// needs.
EnumSet<Need> add_for_camp(Remedies& remedies, const Profile& profile, Option remedy) {
  const Action& action = *remedy.action;
  remedy.serves_in_camp = true;
  remedy.camp_price = kAlmostFree;
  for (const Cost cost : action.costs) remedy.camp_price += camp_price_of(profile, cost);
  EnumSet<Need> listed;
  const auto list = [&](EnumSet<Need> needs) {
    for (const Need need : values_of<Need>)
      if ((needs - listed).has(need)) remedies.by_need[need].push_back(remedy);
    listed |= needs;
  };
  if (action.comforts.food > 0) list(Need::food);
  if (action.comforts.shelter > 0) list(Need::shelter);
  if (action.shelters > 0) list(Need::refuge);
  for (const Strike& strike : action.strikes) {
    remedy.aim = strike.aim;
    remedy.targets = strike.aim == Aim::self ? 1 : strike.targets;
    for (const Effect& effect : strike.effects) {
      remedy.effect = &effect;
      list(needs_met(action, effect));
      if (effect.knacks.has(Knack::stabilises) && !action.spell_level &&
          (remedy.spends & remedies.supplies) != 0)
        list(Need::dressing);
    }
  }
  return listed;
}

void order_healing(Playbook& playbook) {
  Options& catalogue = playbook.remedies.by_need[Need::healing];
  const auto timing_of = [](const Option& option) {
    return heals_in_a_fight(option) ? option.action->timing : Timing::camp;
  };
  std::ranges::stable_sort(catalogue, {}, [&](const Option& option) {
    return std::tuple(timing_of(option), option.price, -option.healing);
  });
  const auto part = [&](Timing timing) {
    const auto found = std::ranges::equal_range(catalogue, timing, {}, timing_of);
    return std::span<const Option>(found.begin(), found.end());
  };
  playbook.action.healing = part(Timing::action);
  playbook.bonus_action.healing = part(Timing::bonus_action);
}

// Of a spell that can be cast with several slots, only the cheapest is cast each morning.
void keep_cheapest_boons(Options& boons) {
  Options kept;
  for (const Option& boon : boons) {
    const Effect& effect = *boon.effect;
    const auto alike = [&](const Option& other) {
      const Effect& cheaper = *other.effect;
      return cheaper.conditions == effect.conditions && (cheaper.ac == 0) == (effect.ac == 0) &&
             cheaper.max_bonus.empty() == effect.max_bonus.empty() &&
             cheaper.temp_hp.empty() == effect.temp_hp.empty();
    };
    if (std::ranges::none_of(kept, alike)) kept.push_back(boon);
  }
  boons = std::move(kept);
}

void sort_pools(Remedies& remedies, const Profile& profile) {
  for (std::size_t id = 1; id < profile.pools.size(); ++id) {
    const Pool& pool = profile.pools[id];
    const PoolMask bit = PoolMask{1} << id;
    if (pool.recharge == Recharge::never) remedies.supplies |= bit;
    if (pool.recharge == Recharge::dawn) remedies.dawn_pools |= bit;
    if (pool.recharge == Recharge::never || pool.recharge == Recharge::dawn || pool.uses == 0) continue;
    (pool.recharge == Recharge::long_rest ? remedies.long_rest_pools : remedies.short_rest_pools) |= bit;
    if (pool.recharge == Recharge::long_rest && pool.at_short_rest > 0) remedies.partial_pools |= bit;
  }
}

}  // namespace

bool heals_in_a_fight(const Option& option) {
  const Timing timing = option.action->timing;
  return (timing == Timing::action || timing == Timing::bonus_action) && !is_hostile(option.aim) &&
         option.healing > 0;
}

void find_remedies(Profile& profile, const Options& options) {
  Remedies& remedies = profile.playbook.remedies;
  sort_pools(remedies, profile);
  for (const Option& option : options) {
    const EnumSet<Need> needs =
        serves_in_camp(*option.action) ? add_for_camp(remedies, profile, option) : EnumSet<Need>{};
    remedies.needs |= needs;
    if (!needs.has(Need::healing) && heals_in_a_fight(option))
      remedies.by_need[Need::healing].push_back(option);
  }
  order_healing(profile.playbook);
  for (const Need need : values_of<Need>)
    if (need != Need::healing) std::ranges::stable_sort(remedies.by_need[need], {}, &Option::camp_price);
  keep_cheapest_boons(remedies.by_need[Need::boon]);
}

}  // namespace respite
