// Healing and first aid while a fight goes on.
#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

/// Heals or stabilises whoever the tactics say needs it. True if that took its action; the turn records
/// whether it took the bonus action.
bool tend_allies(Battle& battle, Creature& healer);

/// Gets a fallen friend up with a bonus action, if it can: all that there is time for in a retreat.
void raise_with_a_word(Battle& battle, Creature& healer);

}  // namespace respite
