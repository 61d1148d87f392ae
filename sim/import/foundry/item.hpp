// An actor's weapon or feature as an entry of a stat block: its figures from the data, its riders in prose.
#pragma once

#include "sim/import/foundry/actor.hpp"
#include "sim/import/stat_block.hpp"

namespace respite::importing::foundry {

/// Names what the item's data holds that neither the entry nor its description has.
Entry entry_of(const input::Node& item, const Actor& actor, Omissions& omissions);

/// "3/day", "recharge 5" or "", of an item's data or an activity.
std::string uses_of(const input::Node& data, const Actor& actor);

}  // namespace respite::importing::foundry
