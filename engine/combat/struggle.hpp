// Spending an action on getting free of a hold, a gullet or flames.
#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

/// Tries to get out of something that would soon drop it or, `to_run`, that holds it. False if nothing does.
bool struggle(Battle& battle, Creature& creature, bool to_run = false);

/// Wakes a friend, or tries to pull out or douse one who is down or about to be. False if none needs it.
bool free_a_friend(Battle& battle, Creature& helper);

}  // namespace respite
