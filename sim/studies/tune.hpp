#pragma once

#include <optional>

#include "sim/studies/axis.hpp"
#include "sim/studies/study.hpp"

namespace respite::studies {

/// The size of drawn encounters, from half of what the scenario has to half as much again.
SettingRange default_range(const Subject& subject);

struct Goal {
  SettingRange range;
  const Metric& metric;
  /// Without one, the metric is to match the baseline's, which is left as it is written.
  std::optional<double> target;
};

/// Finds the value at which the second rule set (or the only one) meets the goal: tune.csv and
/// tune_points.csv. Throws `input::BadInput`.
Findings tune(const Subject& subject, const Goal& goal, std::uint64_t trials, Workers& workers);

}  // namespace respite::studies
