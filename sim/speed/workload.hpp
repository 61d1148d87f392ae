// The scenarios that speed is quoted on.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/expedition/outcome.hpp"
#include "sim/harness/findings.hpp"

namespace respite::speed {

struct Workload {
  /// A file of data/benchmarks, or else a built-in scenario.
  std::string scenario;
  /// As for `--set`.
  std::vector<std::string> edits;
  std::vector<std::string> rules{"standard"};

  /// The compiler must outlive the subject.
  [[nodiscard]] harness::Subject subject(const scenario::Compiler& compiler) const;
};

/// What was played in some trials.
struct Work {
  std::int64_t trials = 0;
  std::int64_t days = 0;
  std::int64_t fights = 0;
  std::int64_t attack_rolls = 0;  ///< By both sides.

  void add(const expedition::Outcome& outcome);
};

}  // namespace respite::speed
