// The four tiers of play.
#pragma once

#include <array>

namespace respite::reports {

struct LevelsOfTier {
  int number;
  int first;
  int last;

  [[nodiscard]] constexpr bool holds(double level) const { return level >= first && level <= last; }
};

inline constexpr std::array<LevelsOfTier, 4> kTiers{{{1, 1, 4}, {2, 5, 10}, {3, 11, 16}, {4, 17, 20}}};

}  // namespace respite::reports
