// Hit dice, spell slots and the uses of features, regained or lost. Each function gives how many were.
#pragma once

#include "engine/world/world.hpp"

namespace respite {

inline constexpr PoolMask kSlotPools = ((PoolMask{1} << kFirstFeaturePool) - 1) & ~PoolMask{1};

inline int uses_spent(const Creature& creature, int pool) {
  return std::max(0, creature.true_form->pools[pool].uses - creature.uses[pool]);
}

/// Whether pact slots share this pool with slots that need a long rest.
inline bool has_pact_slots(const Creature& creature, int pool) {
  return pool < kFirstFeaturePool && creature.true_form->pools[pool].at_short_rest > 0;
}

/// The largest first; `dice` below 0 loses them.
int recover_hit_dice(World& world, Creature& creature, int dice);

/// They come from one source at a time, so only what is over those that it has counts.
int gain_temporary_dice(World& world, Creature& creature, int dice);

/// Up to the pool's size; `uses` below 0 loses them.
int regain_uses(Creature& creature, int pool, int uses);

/// Slots of so many levels in all, the highest first; `levels` below 0 loses them.
int regain_slot_levels(World& world, Creature& creature, int levels, int highest = kMaxSpellLevel);

}  // namespace respite
