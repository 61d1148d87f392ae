#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/stats/interval.hpp"

namespace respite::stats {

/// A quantile, and the shares of the counts at which its interval ends.
struct Quantile {
  /// Values from one trial go together, so the interval is that of `trials` independent values.
  static Quantile of(double share, double trials, double confidence = kConfidence);

  Estimate shares;
  /// Too few trials may all have fallen on one side of the quantile.
  bool open_below = false;
  bool open_above = false;
};

/// Counts of the whole numbers from 0 to a largest, for quantiles.
class Histogram {
 public:
  explicit Histogram(std::size_t largest = 0) : low_(largest + 1) {}

  /// A value past the largest counts as the largest.
  void add(std::size_t value, std::uint64_t times = 1) {
    const std::size_t bin = value < low_.size() ? value : low_.size() - 1;
    const std::uint64_t count = low_[bin] + times;
    low_[bin] = static_cast<std::uint16_t>(count);
    if (count >> kLowBits != 0) [[unlikely]]
      carry(bin, count >> kLowBits);
  }
  void merge(const Histogram& other);
  void pack(auto& parcel) { parcel(low_, high_); }

  /// The least value with at least the quantile's share of the counts at or below it. There must be some.
  [[nodiscard]] Estimate quantile(const Quantile& wanted) const;

  [[nodiscard]] std::uint64_t total() const;
  bool operator==(const Histogram&) const = default;

 private:
  static constexpr int kLowBits = 16;

  void carry(std::size_t bin, std::uint64_t amount);
  [[nodiscard]] std::uint64_t count(std::size_t bin) const;

  // Each thread has several histograms for every day, and a long expedition has few trials. So the counts'
  // high bits take no room until there are any.
  std::vector<std::uint16_t> low_;
  std::vector<std::uint64_t> high_;
};

}  // namespace respite::stats
