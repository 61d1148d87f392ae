#include "engine/resting/features.hpp"

#include <algorithm>
#include <array>

#include "engine/harm/reserves.hpp"

namespace respite {
namespace {

constexpr int kHighestSlotRegained = 5;
constexpr std::array<int, kHighestSlotRegained + 1> kSorceryPointsForSlot{0, 2, 3, 5, 6, 7};

// Arcane and natural recovery work once a day, so they wait until there is enough to use them in full.
bool slot_recovery_is_due(const Creature& creature) {
  if (!creature.has(Trait::slot_recovery)) return false;
  const PoolId pool = creature.true_form->trait_pools[Trait::slot_recovery];
  if (pool != 0 && creature.uses[pool] == 0) return false;
  const int budget = creature.amount(Trait::slot_recovery);
  int levels = 0;
  for (int level = 1; level <= std::min(budget, kHighestSlotRegained); ++level) {
    levels += level * uses_spent(creature, level);
  }
  return levels >= budget;
}

PoolMask pools_stirred(const RestKind& rest, const Remedies& remedies) {
  if (rest.counts_as == RestRole::none) return 0;
  return remedies.short_rest_pools | (rest.counts_as == RestRole::long_ ? remedies.long_rest_pools : 0);
}

int pact_slots_spent(const Creature& creature, int level) {
  return std::clamp(uses_spent(creature, level) - creature.slots_gone, 0,
                    creature.true_form->pools[level].at_short_rest);
}

void regain_pact_slots(Creature& creature, int level, const RestOffer& offer) {
  const int spent = pact_slots_spent(creature, level);
  const int others = uses_spent(creature, level) - spent;
  if (offer.rest.counts_as == RestRole::short_)
    regain_uses(creature, level, std::min(spent, offer.uses(level)));
  creature.slots_gone = static_cast<std::uint8_t>(others);
}

}  // namespace

int uses_to_regain(const Creature& creature, const RestOffer& offer, const Remedies& remedies) {
  int uses = 0;
  for_each_bit(pools_stirred(offer.rest, remedies), [&](int pool) {
    if (const int spent = uses_spent(creature, pool); spent > 0 && offer.uses(pool) > 0) uses += spent;
  });
  if (const int levels = offer.slot_levels(); levels > 0)
    for (int level = 1; level <= std::min(levels, kMaxSpellLevel); ++level)
      uses += uses_spent(creature, level);
  if (offer.rest.counts_as != RestRole::short_) return uses;
  for_each_bit(remedies.partial_pools & kSlotPools,
               [&](int level) { uses += std::min(pact_slots_spent(creature, level), offer.uses(level)); });
  if (!offer.stirs_features()) return uses;
  for_each_bit(remedies.partial_pools & ~kSlotPools, [&](int pool) { uses += uses_spent(creature, pool); });
  return uses + (slot_recovery_is_due(creature) ? 1 : 0);
}

bool recharge(World& world, Creature& creature, const RestOffer& offer, const Remedies& remedies) {
  const std::vector<Pool>& pools = creature.true_form->pools;
  const PoolMask refilled = offer.pools_refilled();
  for_each_bit(refilled, [&](int pool) { creature.set_uses(static_cast<PoolId>(pool), pools[pool].uses); });
  for_each_bit(pools_stirred(offer.rest, remedies) & ~refilled,
               [&](int pool) { regain_uses(creature, pool, offer.uses(pool)); });
  for_each_bit(remedies.partial_pools & kSlotPools,
               [&](int level) { regain_pact_slots(creature, level, offer); });
  if (offer.rest.counts_as == RestRole::short_ && offer.stirs_features()) {
    for_each_bit(remedies.partial_pools & ~kSlotPools,
                 [&](int pool) { regain_uses(creature, pool, pools[pool].at_short_rest); });
    if (slot_recovery_is_due(creature) && creature.use(Trait::slot_recovery))
      regain_slot_levels(world, creature, creature.amount(Trait::slot_recovery), kHighestSlotRegained);
  }
  const int levels = offer.slot_levels();
  return levels > 0 && regain_slot_levels(world, creature, levels) > 0;
}

void regain_charges(World& world, Creature& creature) {
  for_each_bit(creature.true_form->playbook.remedies.dawn_pools, [&](int id) {
    const Pool& pool = creature.true_form->pools[id];
    if (uses_spent(creature, id) == 0) return;
    regain_uses(creature, id, pool.at_dawn.empty() ? pool.uses : std::max(world.dice.roll(pool.at_dawn), 0));
    world.tell(event::UsesChanged{creature, pool.name, creature.uses[id]});
  });
}

void buy_slots(World& world, Creature& sorcerer) {
  const PoolId points = sorcerer.true_form->trait_pools[Trait::font_of_magic];
  int balance = 0;
  for (int level = 1; level <= kMaxSpellLevel; ++level)
    balance += sorcerer.uses[level] - uses_spent(sorcerer, level);
  if (balance > 0) return;

  for (int level = kHighestSlotRegained; level > 0; --level) {
    const int price = kSorceryPointsForSlot[level];
    if (uses_spent(sorcerer, level) == 0 || sorcerer.uses[points] < price) continue;
    sorcerer.set_uses(points, sorcerer.uses[points] - price);
    regain_uses(sorcerer, level, 1);
    world.tell(event::SlotBought{sorcerer, price, level});
    return;
  }
}

}  // namespace respite
