// Helping the fallen.
#pragma once

#include "engine/world/world.hpp"

namespace respite {

/// Spends an action to stabilise `dying`: by spell or kit if the helper has one, or else by a Medicine check.
void give_first_aid(World& world, Creature& helper, Creature& dying);

/// After a hazard (a fight does this itself): the dying make death saves, with whatever help the tactics
/// give, until each is dead, stable or up.
void tend_the_dying(World& world);

}  // namespace respite
