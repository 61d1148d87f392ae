// The damage of one hit, as people type it in a spreadsheet's cell.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/creature/effect.hpp"

namespace respite::importing {

struct TypedDamage {
  std::vector<Damage> parts;
  int times = 0;     ///< The 2 in "1d6+2 x2": so many attacks.
  std::string rest;  ///< What follows the figures, as prose.
};

/// "2d8+4 (13)", "10 (2d6+3) piercing", "1d8+3 S + 2d6 fire". `types` is a cell of its own, which gives the
/// parts that have no type theirs. Throws `BadInput` if the cell does not start with a figure.
TypedDamage read_typed_damage(std::string_view cell, std::string_view types);

}  // namespace respite::importing
