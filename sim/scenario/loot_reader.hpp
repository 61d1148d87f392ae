#pragma once

#include <functional>
#include <vector>

#include "sim/content/glossary.hpp"
#include "sim/input/fields.hpp"
#include "sim/scenario/room.hpp"

namespace respite::scenario {

using ReadTreasure = std::function<Treasure(const input::Node&)>;

/// The key `loot`. A kind that `findables` lacks is added to them.
void describe_loot(input::Fields& fields, Loot& loot, const content::Glossary& glossary,
                   std::vector<Findable>& findables, const ReadTreasure& read_treasure);

/// All the kinds that these stages give, which the party must be built to use. Faults are passed over.
std::vector<Findable> findables_in(const input::Node& stages, const content::Glossary& glossary);

}  // namespace respite::scenario
