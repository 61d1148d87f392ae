// An actor's weapon or feature, put back into the words of a stat block.
#pragma once

#include "sim/import/foundry/actor.hpp"
#include "sim/import/stat_block.hpp"

namespace respite::importing::foundry {

Entry entry_of(const input::Node& item, const Actor& actor);

/// "(3/Day)", "(Recharge 5)" or "".
std::string limits_of(const input::Node& item, const Actor& actor);

}  // namespace respite::importing::foundry
