// The ordinary run: each rule set against the baseline, in full detail.
#pragma once

#include <cstdint>

#include "sim/harness/experiment.hpp"
#include "sim/harness/findings.hpp"

namespace respite::harness {

inline constexpr std::uint64_t kDefaultTrials = 10'000;

class Comparison {
 public:
  explicit Comparison(const Subject& subject);

  /// Its first plans are the subject's.
  Experiment& experiment() { return experiment_; }
  /// From the trials played so far; no tables if there are none.
  [[nodiscard]] Findings findings() const;

 private:
  std::size_t rule_sets_;
  Experiment experiment_;
};

Findings compare(const Subject& subject, std::uint64_t trials, Workers& workers);

}  // namespace respite::harness
