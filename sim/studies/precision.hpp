#pragma once

#include "sim/studies/study.hpp"

namespace respite::studies {

inline constexpr std::uint64_t kDefaultMostTrials = 10'000'000;

struct Precision {
  const Metric& metric;
  /// How far either end of the interval may lie from the estimate.
  double margin = 0;
  std::uint64_t most_trials = kDefaultMostTrials;
};

/// The ordinary run, played until every rule set's difference from the baseline is that precise (with one
/// rule set, the metric itself). It looks only at counts of trials that follow from the results so far.
Findings compare_precisely(const Subject& subject, const Precision& precision, Workers& workers,
                           const harness::TrialSink& sink = {});

}  // namespace respite::studies
