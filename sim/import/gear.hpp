// Weapons, armor and supplies, by their names in data/gear.
#pragma once

#include "sim/import/stat_block.hpp"

namespace respite::importing {

/// These set the keys of a party member.
void read_arms(const StatBlock& block, input::Node& member, Omissions& omissions);
void read_armor(const StatBlock& block, input::Node& member, Omissions& omissions);
void read_supplies(const StatBlock& block, input::Node& member);

/// Whether the armor class or the gear names an armor of metal.
bool wears_metal(const StatBlock& block);

}  // namespace respite::importing
