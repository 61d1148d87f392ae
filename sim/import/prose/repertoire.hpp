// A creature's traits and actions: which reader each goes to, and what comes of them together.
#pragma once

#include "sim/import/stat_block.hpp"

namespace respite::importing {

/// Reads all of a stat block's traits and actions into the keys of `creature`.
void read_repertoire(const StatBlock& block, const Scores& scores, input::Node& creature,
                     Omissions& omissions);

}  // namespace respite::importing
