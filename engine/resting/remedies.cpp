#include "engine/resting/remedies.hpp"

#include <algorithm>

namespace respite {
namespace {

// What a use is worth, in levels of spell slots.
constexpr float kAlmostFree = 0.01F;
constexpr float kShortRestDiscount = 0.25F;
constexpr float kSupplyPrice = 3;
constexpr float kPointOfPool = 0.1F;

float price_of(const Profile& profile, Cost cost) {
  const Pool& pool = profile.pools[cost.pool];
  if (pool.recharge == Recharge::never) return kSupplyPrice * cost.uses;
  const bool slot = cost.pool < kFirstFeaturePool;
  const float each = slot ? cost.pool : std::max(kPointOfPool, 1.0F / std::max(pool.uses, 1));
  return each * cost.uses * (pool.recharge == Recharge::long_rest ? 1 : kShortRestDiscount);
}

Remedy costed(const Profile& profile, std::size_t position) {
  Remedy remedy{.action = static_cast<std::uint16_t>(position), .price = kAlmostFree};
  for (const Cost cost : profile.actions[position].costs) {
    if (cost.pool == 0) continue;
    remedy.pools |= PoolMask{1} << cost.pool;
    if (cost.uses > 0) remedy.spends |= PoolMask{1} << cost.pool;
    remedy.price += price_of(profile, cost);
  }
  return remedy;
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

// Adds the action once for each need that it meets, by the first effect that meets it.
void add_effects(Remedies& remedies, const Action& action, Remedy remedy) {
  EnumSet<Need> listed;
  for (const Strike& strike : action.strikes) {
    for (const Effect& effect : strike.effects) {
      remedy.effect = static_cast<std::uint16_t>(&effect - strike.effects.data());
      remedy.strike = static_cast<std::uint16_t>(&strike - action.strikes.data());
      remedy.self_only = strike.aim == Aim::self;
      remedy.targets = remedy.self_only ? 1 : strike.targets;
      remedy.healing = effect.healing.mean();

      EnumSet<Need> needs = needs_met(action, effect);
      const bool kit = effect.knacks.has(Knack::stabilises) && !action.spell_level &&
                       (remedy.spends & remedies.supplies) != 0;
      if (kit) needs |= Need::dressing;
      for (const Need need : values_of<Need>) {
        if ((needs - listed).has(need)) remedies.by_need[need].push_back(remedy);
      }
      listed |= needs;
    }
  }
}

// Of a spell that can be cast with several slots, only the cheapest is cast each morning.
void keep_cheapest_boons(const Profile& profile, std::vector<Remedy>& boons) {
  std::vector<Remedy> kept;
  for (const Remedy& boon : boons) {
    const Effect& effect = boon.effect_in(profile);
    const auto alike = [&](const Remedy& other) {
      const Effect& cheaper = other.effect_in(profile);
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
    if (pool.recharge == Recharge::never || pool.uses == 0) continue;
    (pool.recharge == Recharge::long_rest ? remedies.long_rest_pools : remedies.short_rest_pools) |= bit;
    if (pool.recharge == Recharge::long_rest && pool.at_short_rest > 0) remedies.partial_pools |= bit;
  }
}

}  // namespace

Remedies remedies_of(const Profile& profile) {
  Remedies remedies;
  sort_pools(remedies, profile);
  for (std::size_t position = 0; position < profile.actions.size(); ++position) {
    const Action& action = profile.actions[position];
    if (!serves_in_camp(action)) continue;
    const Remedy remedy = costed(profile, position);
    add_effects(remedies, action, remedy);
    if (action.comforts.food > 0) remedies.by_need[Need::food].push_back(remedy);
    if (action.comforts.shelter > 0) remedies.by_need[Need::shelter].push_back(remedy);
    if (action.shelters > 0) remedies.by_need[Need::refuge].push_back(remedy);
  }
  for (const Need need : values_of<Need>) {
    std::ranges::stable_sort(remedies.by_need[need], {}, &Remedy::price);
    if (!remedies.by_need[need].empty()) remedies.needs |= need;
  }
  keep_cheapest_boons(profile, remedies.by_need[Need::boon]);
  return remedies;
}

}  // namespace respite
