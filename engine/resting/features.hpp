// Spell slots and the uses of features, as rests bring them back.
#pragma once

#include "engine/resting/offer.hpp"

namespace respite {

/// How many spent uses the rest would touch.
int uses_to_regain(const Creature& creature, const RestOffer& offer, const Remedies& remedies);

/// True if it gave slots besides those that any short or long rest does.
bool recharge(World& world, Creature& creature, const RestOffer& offer, const Remedies& remedies);

/// Font of magic: points become a slot once half the slots are spent.
void buy_slots(World& world, Creature& sorcerer);

/// What dawn gives back to its items.
void regain_charges(World& world, Creature& creature);

}  // namespace respite
