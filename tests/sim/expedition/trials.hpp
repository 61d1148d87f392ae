// Playing a plan in a test.
#pragma once

#include <algorithm>
#include <cmath>

#include "sim/expedition/expedition.hpp"
#include "sim/story/story.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenarios.hpp"

namespace respite::testing {

/// One trial, and its story.
struct Played {
  explicit Played(const scenario::Plan& plan, std::uint64_t trial = 0)
      : expedition(plan), outcome(expedition.play(1, trial, &story, &onlooker)) {}

  [[nodiscard]] std::vector<std::string> lines_with(std::string_view part) const {
    std::vector<std::string> lines;
    std::ranges::copy_if(story.lines, std::back_inserter(lines),
                         [&](const std::string& line) { return line.find(part) != std::string::npos; });
    return lines;
  }
  [[nodiscard]] int told(std::string_view part) const { return static_cast<int>(lines_with(part).size()); }

  story::Story story;
  expedition::Onlooker onlooker;
  expedition::Expedition expedition;
  const expedition::Outcome& outcome;
};

inline double mean_of(const scenario::Plan& plan, int trials, const auto& measure) {
  expedition::Expedition expedition(plan);
  double sum = 0;
  for (int trial = 0; trial < trials; ++trial)
    sum += static_cast<double>(measure(expedition.play(1, static_cast<std::uint64_t>(trial))));
  return sum / trials;
}

/// What the share of `trials` in which something of this chance happens comes to, within 4.5 standard errors.
inline Approx about(double chance, int trials) {
  return Approx(chance).margin(4.5 * std::sqrt(chance * (1 - chance) / trials));
}

}  // namespace respite::testing
