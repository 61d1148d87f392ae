// What creatures do in answer to others.
#pragma once

#include "engine/combat/hit.hpp"

namespace respite {

/// Whether a reaction turns a hit that beat the target's AC by `margin` into a miss.
bool parry(Battle& battle, const Hit& hit, int margin);

/// How much of a hit's damage the target's reaction takes off.
int soften(Battle& battle, const Hit& hit, int amount);

/// The target's answer to having been hit.
void strike_back(Battle& battle, const Hit& hit);

RESPITE_NAMED_ENUM(Countering, none, wastes_the_slot, spares_the_slot)

/// Whether a foe stops the spell, and how.
Countering counter(Battle& battle, Creature& caster, const Action& spell);

}  // namespace respite
