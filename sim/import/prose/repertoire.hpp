#pragma once

#include <optional>

#include "sim/import/prose/omissions.hpp"
#include "sim/import/stat_block.hpp"

namespace respite::importing {

using Scores = EnumMap<Ability, std::optional<int>>;

/// Reads all of a stat block's traits and actions into the keys of `creature`.
void read_repertoire(const StatBlock& block, const Scores& scores, input::Node& creature,
                     Omissions& omissions);

}  // namespace respite::importing
