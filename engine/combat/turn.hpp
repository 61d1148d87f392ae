#pragma once

#include "engine/combat/battle.hpp"

namespace respite {

/// One creature's turn, whatever state it is in, and the legendary actions that follow it.
void take_turn(Battle& battle, Creature& creature);

}  // namespace respite
