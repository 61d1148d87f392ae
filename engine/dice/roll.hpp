#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace respite {

inline constexpr int kMaxDiceInRoll = 1000;
inline constexpr int kMaxSides = 1000;
inline constexpr int kMaxRollBonus = 1'000'000;

/// Dice of one size and a modifier: 2d8+4. With no dice it is a flat number.
struct Roll {
  std::int16_t count = 0;
  std::int16_t sides = 0;
  std::int32_t bonus = 0;

  [[nodiscard]] constexpr float mean() const {
    return static_cast<float>(count * (sides + 1)) / 2 + static_cast<float>(bonus);
  }
  [[nodiscard]] constexpr int highest() const { return count * sides + bonus; }
  [[nodiscard]] constexpr bool empty() const { return count == 0 && bonus == 0; }
  bool operator==(const Roll&) const = default;
};

/// Dice of several sizes, added together: 2d6+1d4+3.
using Rolls = std::vector<Roll>;

std::string to_string(Roll roll);

}  // namespace respite
