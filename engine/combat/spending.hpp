// Paying for things in a fight, and keeping count against the rations.
#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

/// Sets each character's share for this fight.
void ration(Battle& battle, const Encounter& encounter);
/// For those whose features may have given uses back as initiative was rolled.
void ration_again(Battle& battle, const Encounter& encounter);

void spend(Battle& battle, Creature& creature, const Option& option);
void spend(Battle& battle, Creature& creature, Trait trait);

}  // namespace respite
