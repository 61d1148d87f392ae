// Making slots and features last until they come back. Monsters hold nothing back.
#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

/// How a fight looks as it starts.
struct Stakes {
  float weight = 0;  ///< How many medium fights' worth it deserves.
  bool desperate = false;
};
Stakes stakes_of(const Battle& battle);

inline bool is_rationed(const Battle& battle, const Creature& creature) {
  return creature.true_form->playbook.rationed_pools != 0 && creature.is_character() &&
         battle.world.tactics.rationing != Rationing::none;
}

/// The share for this fight of one who is rationed.
Ration ration_for(const Battle& battle, const Creature& member, const Encounter& encounter, Stakes stakes);

/// Takes off it what the member has just paid from these pools.
void draw_on(Ration& ration, const Creature& member, PoolMask spent, int slot);

/// The pools that have a use left which the creature is willing to spend.
inline PoolMask spendable(const Battle& battle, const Creature& creature, bool desperate) {
  if (!creature.is_character()) return creature.pools_left;
  const Ration& ration = battle.rations[creature.index()];
  return creature.pools_left & ~(desperate ? ration.kept : ration.kept | ration.exhausted);
}
inline PoolMask spendable(const Battle& battle, const Creature& creature) {
  return spendable(battle, creature, battle.desperate);
}

/// For a trait with a pool.
inline bool would_spend(const Battle& battle, const Creature& creature, Trait trait) {
  return (spendable(battle, creature) >> creature.true_form->trait_pools[trait] & 1U) != 0;
}

}  // namespace respite
