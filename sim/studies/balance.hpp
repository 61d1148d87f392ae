#pragma once

#include <filesystem>
#include <optional>

#include "sim/studies/sweep.hpp"

namespace respite::studies {

/// The standard set of studies: the comparison, a sweep by level and quality, explain, sensitivity, tune and
/// one replay. A study that the scenario gives nothing to work on is left out, with a warning.
class Balance {
 public:
  /// The comparison gets `trials`, and the studies the same parts of that as their defaults are of its
  /// default. Finished cells of the sweep are kept in `folder`.
  Balance(const Subject& subject, const Metric& metric, std::uint64_t trials, std::filesystem::path folder);

  /// If the workers are stopped, the findings hold what was done by then.
  Findings play(Workers& workers);

  /// Removes the record of the sweep's finished cells, once the results are safe.
  void forget() const;

 private:
  const Subject& subject_;
  const Metric& metric_;
  std::uint64_t trials_;
  std::filesystem::path folder_;
  std::optional<Sweep> sweep_;
};

}  // namespace respite::studies
