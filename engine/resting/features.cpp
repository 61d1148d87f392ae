#include "engine/resting/features.hpp"

#include <algorithm>
#include <array>

#include "engine/resting/camp_state.hpp"

namespace respite {
namespace {

constexpr int kHighestSlotRegained = 5;
constexpr std::array<int, kHighestSlotRegained + 1> kSorceryPointsForSlot{0, 2, 3, 5, 6, 7};

int spent(const Creature& creature, int pool) {
  return std::max(0, creature.true_form->pools[pool].uses - creature.uses[pool]);
}

void regain(Creature& creature, int pool, int uses) {
  creature.set_uses(static_cast<PoolId>(pool), creature.uses[pool] + std::min(uses, spent(creature, pool)));
}

// Arcane and natural recovery work once a day, so they wait until there is enough to use them in full.
bool slot_recovery_is_due(const Creature& creature) {
  if (!creature.has(Trait::slot_recovery)) return false;
  const PoolId pool = creature.true_form->trait_pools[Trait::slot_recovery];
  if (pool != 0 && creature.uses[pool] == 0) return false;
  const int budget = creature.amount(Trait::slot_recovery);
  int levels = 0;
  for (int level = 1; level <= std::min(budget, kHighestSlotRegained); ++level) {
    levels += level * spent(creature, level);
  }
  return levels >= budget;
}

void recover_slots(World& world, Creature& creature) {
  if (!slot_recovery_is_due(creature) || !creature.use(Trait::slot_recovery)) return;
  int budget = creature.amount(Trait::slot_recovery);
  for (int level = kHighestSlotRegained; level > 0; --level) {
    const int slots = std::min(budget / level, spent(creature, level));
    if (slots == 0) continue;
    regain(creature, level, slots);
    budget -= slots * level;
    world.tell(event::SlotsRecovered{creature, slots, level});
  }
}

int share_of(int uses, const RestKind& rest, const RestGains& gains) {
  return std::max(round_amount(uses * gains.dice_share, rest.round_dice), gains.least_dice);
}

}  // namespace

PoolMask pools_refilled(const RestKind& rest, const Remedies& remedies) {
  if (rest.counts_as == RestRole::none) return 0;
  const bool everything = rest.counts_as == RestRole::long_ && rest.features == FeatureRecovery::all;
  return remedies.short_rest_pools | (everything ? remedies.long_rest_pools : 0);
}

int uses_to_regain(const Creature& creature, const RestKind& rest, const Remedies& remedies) {
  if (rest.counts_as == RestRole::none) return 0;
  const bool is_long = rest.counts_as == RestRole::long_;
  int uses = !is_long && slot_recovery_is_due(creature) ? 1 : 0;
  for_each_bit(remedies.short_rest_pools | (is_long ? remedies.long_rest_pools : remedies.partial_pools),
               [&](int pool) { uses += spent(creature, pool); });
  return uses;
}

void recharge(World& world, Creature& creature, const RestKind& rest, const RestGains& gains,
              const Remedies& remedies) {
  const std::vector<Pool>& pools = creature.true_form->pools;
  for_each_bit(pools_refilled(rest, remedies),
               [&](int pool) { creature.set_uses(static_cast<PoolId>(pool), pools[pool].uses); });
  if (rest.counts_as == RestRole::short_) {
    for_each_bit(remedies.partial_pools,
                 [&](int pool) { regain(creature, pool, pools[pool].at_short_rest); });
    recover_slots(world, creature);
  } else if (rest.counts_as == RestRole::long_ && rest.features == FeatureRecovery::like_hit_dice) {
    for_each_bit(remedies.long_rest_pools,
                 [&](int pool) { regain(creature, pool, share_of(pools[pool].uses, rest, gains)); });
  }
}

void buy_slots(World& world, Creature& sorcerer) {
  const PoolId points = sorcerer.true_form->trait_pools[Trait::font_of_magic];
  int balance = 0;
  for (int level = 1; level <= kMaxSpellLevel; ++level)
    balance += sorcerer.uses[level] - spent(sorcerer, level);
  if (balance > 0) return;

  for (int level = kHighestSlotRegained; level > 0; --level) {
    const int price = kSorceryPointsForSlot[level];
    if (spent(sorcerer, level) == 0 || sorcerer.uses[points] < price) continue;
    sorcerer.set_uses(points, sorcerer.uses[points] - price);
    regain(sorcerer, level, 1);
    world.tell(event::SlotBought{sorcerer, price, level});
    return;
  }
}

}  // namespace respite
