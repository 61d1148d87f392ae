// A strike that no creature makes, outside a fight.
#pragma once

#include "engine/world/world.hpp"

namespace respite {

/// Its attack roll, its saves and its damage, which lands at once, and then the rest of its effects. What
/// would go on from round to round runs its course; only conditions that outlast a fight stay.
void spring_on(World& world, const Strike& trap, Creature& target);

}  // namespace respite
