#include "engine/dice/roll.hpp"

#include <fmt/core.h>

namespace respite {

std::string to_string(Roll roll) {
  if (roll.count == 0) return std::to_string(roll.bonus);
  if (roll.bonus == 0) return fmt::format("{}d{}", roll.count, roll.sides);
  return fmt::format("{}d{}{:+}", roll.count, roll.sides, roll.bonus);
}

}  // namespace respite
