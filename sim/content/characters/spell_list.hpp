// Which spells a character has: those of its classes, those that its entry names, and those of its features.
#pragma once

#include <vector>

#include "sim/content/characters/build.hpp"

namespace respite::content {

/// Reads an entry's `spells` and `add_spells`, and gives the character all its spells. Its slots come first.
void describe_spells(input::Fields& fields, const std::vector<Calling>& classes,
                     const std::vector<Feature>& features, const Gear& gear, Sheet& sheet);

}  // namespace respite::content
