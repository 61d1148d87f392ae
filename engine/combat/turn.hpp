#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

/// One creature's turn, whatever state it is in, and the legendary actions that follow it.
void take_turn(Battle& battle, Creature& creature);

/// Everyone's turn, in order. Each takes its dice from its own section of the stream, so that two rule sets
/// go on rolling alike after they part.
void take_turns(Battle& battle, Stream stream, std::uint64_t first_section);

}  // namespace respite
