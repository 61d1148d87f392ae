#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/stats/interval.hpp"

namespace respite::stats {

/// Counts of the whole numbers from 0 to a largest, for quantiles.
class Histogram {
 public:
  explicit Histogram(std::size_t largest = 0) : counts_(largest + 1) {}

  /// A value past the largest counts as the largest.
  void add(std::size_t value, std::uint64_t times = 1) {
    counts_[value < counts_.size() ? value : counts_.size() - 1] += times;
  }
  void merge(const Histogram& other);

  /// The least value with at least `share` of the counts at or below it, of which there must be some.
  /// Values from one trial go together, so the interval is that of `trials` independent values.
  [[nodiscard]] Estimate quantile(double share, double trials, double confidence = kConfidence) const;

  [[nodiscard]] std::uint64_t total() const;
  bool operator==(const Histogram&) const = default;

 private:
  std::vector<std::uint64_t> counts_;
};

}  // namespace respite::stats
