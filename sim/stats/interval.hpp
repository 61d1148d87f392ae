// One method gives the interval of every mean, share, ratio and paired difference; see docs/statistics.md.
#pragma once

#include <cstddef>

namespace respite::stats {

inline constexpr double kConfidence = 0.95;

/// A figure with its interval. Always low <= value <= high.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;

  [[nodiscard]] double half_width() const { return (high - low) / 2; }
  /// +1 or -1 if the whole interval lies on that side of zero, otherwise 0.
  [[nodiscard]] int side() const { return static_cast<int>(low > 0) - static_cast<int>(high < 0); }
  bool operator==(const Estimate&) const = default;
};

/// What the trials say about one figure.
struct Evidence {
  double value = 0;
  /// Of `value`, not of one trial.
  double variance = 0;
  /// For a ratio, the number of equally weighted trials that would say as much.
  double trials = 0;
  /// The values that a trial not yet seen is allowed to take.
  double least = 0;
  double most = 0;
};

/// Each end allows for one more trial at that extreme, so an event never seen still gets an upper bound.
/// For a yes-or-no outcome this is the Clopper-Pearson interval.
[[nodiscard]] Estimate interval(const Evidence& evidence, double confidence = kConfidence);

/// `a` minus `b`, from their intervals alone. Unless they are `independent`, it holds however they go
/// together.
[[nodiscard]] Estimate unpaired_difference(const Estimate& a, const Estimate& b, bool independent);

/// The confidence that each of `count` intervals needs for all of them to hold at once (Bonferroni).
[[nodiscard]] double simultaneous(std::size_t count, double confidence = kConfidence);

/// Half the width of a normal interval, in standard errors.
[[nodiscard]] double standard_errors(double confidence = kConfidence);

}  // namespace respite::stats
