// Spell slots and class features coming back.
#pragma once

#include "engine/resting/rest_rules.hpp"
#include "engine/world/world.hpp"

namespace respite {

/// The pools that this kind of rest is sure to fill.
PoolMask pools_refilled(const RestKind& rest, const Remedies& remedies);

/// Uses that the rest would bring back now, if its quality held none back.
int uses_to_regain(const Creature& creature, const RestKind& rest, const Remedies& remedies);

void recharge(World& world, Creature& creature, const RestKind& rest, const RestGains& gains,
              const Remedies& remedies);

/// Font of magic: a sorcerer who has spent half their slots buys back the best that they can.
void buy_slots(World& world, Creature& sorcerer);

}  // namespace respite
