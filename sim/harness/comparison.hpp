// The ordinary run: each rule set against the baseline, in full detail.
#pragma once

#include <cstdint>
#include <functional>

#include "sim/harness/experiment.hpp"
#include "sim/harness/findings.hpp"

namespace respite::harness {

inline constexpr std::uint64_t kDefaultTrials = 10'000;

class Comparison {
 public:
  explicit Comparison(const Subject& subject, TrialSink sink = {});

  /// Its first plans are the subject's.
  Experiment& experiment() { return experiment_; }
  /// From the trials played so far; no tables if there are none.
  [[nodiscard]] Findings findings(Workers& workers) const;

 private:
  std::size_t rule_sets_;
  Experiment experiment_;
};

/// `so_far`, if given, gets the findings of the first few trials, and again each time that they have doubled.
Findings compare(const Subject& subject, std::uint64_t trials, Workers& workers,
                 const std::function<void(Findings)>& so_far = {}, TrialSink sink = {});

}  // namespace respite::harness
