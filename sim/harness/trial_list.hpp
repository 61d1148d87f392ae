// trials.csv, written as the trials are played.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/harness/metrics.hpp"

namespace respite::harness {

/// Takes the text of the file a piece at a time, in order, on the thread that asked for the trials.
using TrialSink = std::function<void(std::string_view text)>;

/// A row for each trial under each rule set, and a column for each metric that is a mean.
class TrialList {
 public:
  /// The `metrics` must outlive it.
  TrialList(std::span<const Metric> metrics, const scenario::Plan& any_plan);

  /// For a plan whose scores start at `first_column` of a block.
  void add_rule_set(const scenario::Plan& plan, std::size_t first_column);

  [[nodiscard]] std::string header() const;
  [[nodiscard]] std::string rows(const stats::Block& block, std::size_t trials,
                                 std::uint64_t first_trial) const;

 private:
  struct RuleSet {
    std::string name;                               ///< As a cell of the file.
    std::vector<std::optional<stats::Term>> terms;  ///< Nothing for a counter that it lacks.
  };

  std::vector<const Metric*> metrics_;
  std::vector<RuleSet> rule_sets_;
};

}  // namespace respite::harness
