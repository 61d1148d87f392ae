// Tallies are integers, so that merging them in any order gives the same bytes.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/stats/interval.hpp"

namespace respite::stats {

/// What one trial adds to a tally: a count, or shares in units of 1 / kWhole.
using Value = std::uint32_t;
/// Holds the products of any two values over 2^64 trials.
__extension__ using Wide = unsigned __int128;

/// A share of 1. Halves, thirds and so on to sixteenths are exact, as are percentages.
inline constexpr Value kWhole = 3'603'600;

/// How tallied values become a figure, and how far one trial could stray.
struct Scale {
  /// Turns the mean, or the ratio of sums, into the figure's own unit.
  double factor = 1;
  /// For a figure with no ceiling: the value tallied by a trial in which the thing happens once to everyone.
  /// Without it the figure is a share, between 0 and 1.
  std::optional<double> step;
};

/// Sums for the mean of one value.
struct Moments {
  Wide sum = 0;
  Wide squares = 0;

  /// Values up to 2^46 are safe for 2^35 trials.
  void add(std::uint64_t value) {
    sum += value;
    squares += Wide{value} * value;
  }
  void merge(const Moments& other) {
    sum += other.sum;
    squares += other.squares;
  }
  void pack(auto& parcel) { parcel(sum, squares); }
  /// Trials that were never added count as zeros.
  [[nodiscard]] Evidence mean(std::uint64_t trials, const Scale& scale) const;
  bool operator==(const Moments&) const = default;
};

/// Sums for the ratio of two values' sums, such as rounds over fights.
struct RatioMoments {
  Moments top;
  Moments bottom;
  Wide cross = 0;

  void add(Value above, Value below) {
    top.add(above);
    bottom.add(below);
    cross += Wide{above} * below;
  }
  void merge(const RatioMoments& other) {
    top.merge(other.top);
    bottom.merge(other.bottom);
    cross += other.cross;
  }
  void pack(auto& parcel) { parcel(top, bottom, cross); }
  /// Nothing while the bottom sum is zero.
  [[nodiscard]] std::optional<Evidence> ratio(const Scale& scale) const;
  bool operator==(const RatioMoments&) const = default;
};

/// The number of equally weighted trials that are worth as much as trials with these weights (Kish).
[[nodiscard]] double effective_trials(const Moments& weights);

}  // namespace respite::stats
