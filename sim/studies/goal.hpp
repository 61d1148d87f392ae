// What `--goal` says: "deaths per 100 fights within 1 of standard at levels 3, 7 and 13".
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/harness/metrics.hpp"
#include "sim/studies/axis.hpp"
#include "sim/studies/optimiser.hpp"

namespace respite::studies {

/// What a figure is measured from: 0, the baseline's, or the rule set's own before any change.
enum class Origin : std::uint8_t { zero, baseline, written };

struct SearchGoal {
  std::string wording;
  /// With no figures yet.
  Objective objective;
  harness::Metric metric;
  Origin origin = Origin::zero;
  /// With this, the figures are the metric's steps from each value to the next.
  std::optional<Axis> between;
  /// Those steps count downwards.
  bool falls = false;
  /// It holds at every combination of these.
  std::vector<Axis> conditions;

  /// Throws the error as one of this goal.
  [[noreturn]] void refuse(const input::BadInput& error) const;
};

/// `baseline` is the name of that rule set. Throws `input::BadInput`.
SearchGoal parse_goal(std::string_view text, std::span<const harness::Metric> metrics,
                      std::string_view baseline);

}  // namespace respite::studies
