// Making slots and features last until they come back. Monsters hold nothing back.
#pragma once

#include "engine/combat/battle.hpp"
#include "engine/creature/usable.hpp"

namespace respite {

/// Sets each character's share for this fight.
void ration(Battle& battle, const Encounter& encounter);

/// The pools that have a use left which the creature is willing to spend.
inline PoolMask spendable(const Battle& battle, const Creature& creature) {
  if (!creature.is_character()) return creature.pools_left;
  const Ration& ration = battle.rations[creature.index()];
  return creature.pools_left & ~(battle.desperate ? ration.kept : ration.kept | ration.exhausted);
}

/// Pays for an action, and counts it against the ration.
void spend(Battle& battle, Creature& creature, const Option& option);

// The same two for a trait with a pool.
inline bool can_spend(const Battle& battle, const Creature& creature, Trait trait) {
  return (spendable(battle, creature) >> creature.true_form->trait_pools[trait] & 1U) != 0;
}
void spend(Battle& battle, Creature& creature, Trait trait);

}  // namespace respite
