// A player character as class, level and gear.
#pragma once

#include "sim/import/foundry/actor.hpp"
#include "sim/import/stat_block.hpp"

namespace respite::importing::foundry {

void read_character(const Actor& actor, StatBlock& block);

}  // namespace respite::importing::foundry
