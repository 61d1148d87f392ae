// A member's edition, race, background, subclasses, feats and magic items.
#pragma once

#include "sim/import/omissions.hpp"
#include "sim/import/stat_block.hpp"

namespace respite::importing {

void read_edition(const StatBlock& block, input::Node& member);

/// For a member that is otherwise complete, whose `items` are those that its weapon and armor may be. Keeps
/// what the member can be built with, and names the rest.
void read_choices(const StatBlock& block, input::Node& member, Omissions& omissions);

}  // namespace respite::importing
