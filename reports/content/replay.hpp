// One trial, told under each rule set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "reports/content/figure.hpp"
#include "reports/content/run.hpp"

namespace respite::reports {

struct StoryLine {
  enum class Kind : std::uint8_t { detail, key, state, round, fight, day };

  std::string text;
  std::string day;  ///< Its number, or empty between days. Likewise the fight.
  std::string fight;
  Kind kind = Kind::detail;
};

struct StoryMark {
  std::size_t line = 0;
  std::string name;   ///< "difference", "scar" or "death".
  std::string where;  ///< "on day 2, after fight 5"
};

struct Story {
  std::string trial;
  std::string rules;
  std::size_t number = 0;            ///< Among the stories.
  std::vector<std::string> outcome;  ///< The party's, then each member's.
  std::vector<StoryLine> lines;
  std::vector<StoryMark> marks;  ///< In order.
  std::string unfolded;          ///< The number of a fight, "all", or empty for the outline.

  /// Null if the line has none.
  const StoryMark* mark_at(std::size_t line) const;
  /// "First scar, on day 2, in fight 5"
  static std::string title_of(const StoryMark& mark);
  bool unfolds(std::string_view fight) const {
    return unfolded == "all" || (!fight.empty() && unfolded == fight);
  }
};

std::vector<Story> stories(const Run& run);
std::vector<Finding> replay_findings(const std::vector<Story>& told);

}  // namespace respite::reports
