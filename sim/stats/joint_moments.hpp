// Sums and cross products of many values from the same trials, for paired comparisons.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sim/stats/moments.hpp"

namespace respite::stats {

/// The values of a few trials, a column for each quantity, so that they can be summed in tight loops.
class Block {
 public:
  static constexpr std::size_t kRows = 128;

  explicit Block(std::size_t columns) : values_(columns * kStride) {}

  /// Stores some of one trial's values, from `first_column` on.
  template <std::size_t kCount>
  void set(std::size_t row, std::size_t first_column, const std::array<Value, kCount>& values) {
    Value* const first = &values_[first_column * kStride + row];
#pragma GCC unroll 32
    for (std::size_t i = 0; i < kCount; ++i) first[i * kStride] = values[i];
  }

  void set(std::size_t row, std::size_t column, Value value) { values_[column * kStride + row] = value; }

  [[nodiscard]] const Value* column(std::size_t column) const { return &values_[column * kStride]; }

 private:
  // Columns a power of two apart would compete for the same lines of the cache.
  static constexpr std::size_t kStride = kRows + 16;
  std::vector<Value> values_;
};

/// One figure in a weighted sum of figures: the mean of a column, or the ratio of two columns' sums.
struct Term {
  std::size_t top = 0;
  std::optional<std::size_t> bottom;
  Scale scale;
  double weight = 1;
};

class JointMoments {
 public:
  explicit JointMoments(std::size_t columns = 0) : sums_(columns) {}

  /// Keeps the products that `evidence` needs for these terms or any of them. Call it before adding trials.
  void track(std::span<const Term> terms);

  void add(const Block& block, std::size_t rows);
  void merge(const JointMoments& other);
  /// Both ends must track the same terms.
  void pack(auto& parcel) {
    parcel(trials_, sums_);
    for (auto& [columns, sum] : products_) parcel(sum);
  }

  /// For the weighted sum of the terms. Nothing if there are no trials, or a ratio's bottom sum is zero.
  [[nodiscard]] std::optional<Evidence> evidence(std::span<const Term> terms) const;

  /// For a term or a column that is tracked.
  [[nodiscard]] RatioMoments moments(const Term& term) const;
  [[nodiscard]] Moments of_column(std::size_t column) const { return moments({.top = column}).top; }
  [[nodiscard]] std::uint64_t trials() const { return trials_; }
  [[nodiscard]] std::size_t columns() const { return sums_.size(); }
  bool operator==(const JointMoments&) const = default;

 private:
  /// No column stands for a column of ones.
  using Column = std::optional<std::size_t>;
  [[nodiscard]] Wide product(Column a, Column b) const;
  [[nodiscard]] double covariance(const Term& a, const Term& b) const;

  std::uint64_t trials_ = 0;
  std::vector<Wide> sums_;
  std::map<std::pair<std::size_t, std::size_t>, Wide> products_;
};

}  // namespace respite::stats
