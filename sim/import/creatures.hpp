// A stat block as an entry of our own documents. These throw `BadInput` if it lacks what an entry needs.
#pragma once

#include "sim/import/omissions.hpp"
#include "sim/import/stat_block.hpp"

namespace respite::importing {

input::Node monster_of(const StatBlock& block, Omissions& omissions);
input::Node member_of(const StatBlock& block, Omissions& omissions);

/// Names those of the fields that are filled, since nothing reads them.
void name_unused(const StatBlock& block, std::initializer_list<Field> fields, Omissions& omissions);

/// Saves, resistances and immunities, which a written-out party member has too.
void read_defences(const StatBlock& block, input::Node& creature, Omissions& omissions);

}  // namespace respite::importing
