// Making slots and features last until they come back. Monsters hold nothing back.
#pragma once

#include "engine/combat/battle.hpp"

namespace respite {

/// Sets each character's share for this fight.
void ration(Battle& battle, const Encounter& encounter);

/// Once a fight has gone badly, nobody saves anything for the next.
void lift_rations_if_in_danger(Battle& battle);

/// The pools that have a use left which the creature is willing to spend.
inline PoolMask spendable(const Battle& battle, const Creature& creature) {
  if (!in_party(creature) || battle.desperate) return creature.pools_left;
  return creature.pools_left & ~battle.rations[creature.stance.member].exhausted;
}

inline bool can_pay(const Creature& creature, const Option& option, PoolMask usable) {
  return (option.pools & ~usable) == 0 && (!option.costs_several || creature.can_afford(*option.action));
}

/// Pays for an action, and counts it against the ration.
void spend(Battle& battle, Creature& creature, const Option& option);

/// The same for a trait with a pool. False if it has no use to spare.
bool spend(Battle& battle, Creature& creature, Trait trait);

}  // namespace respite
