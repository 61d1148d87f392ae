#include "sim/stats/joint_moments.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace respite::stats {
namespace {

std::uint64_t total(const Value* values, std::size_t rows) {
  // Narrow sums are quicker, and exact while no value has a high bit set.
  Value sum = 0;
  Value bits = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    sum += values[row];
    bits |= values[row];
  }
  if (bits <= std::numeric_limits<Value>::max() / Block::kRows) return sum;
  return std::accumulate(values, values + rows, std::uint64_t{0});
}

template <class Sum>
Sum dot(const Value* a, const Value* b, std::size_t rows) {
  Sum sum = 0;
  for (std::size_t row = 0; row < rows; ++row) sum += std::uint64_t{a[row]} * b[row];
  return sum;
}

}  // namespace

void JointMoments::track(std::span<const Term> terms) {
  std::vector<std::size_t> columns;
  for (const Term& term : terms) {
    columns.push_back(term.top);
    if (term.bottom) columns.push_back(*term.bottom);
  }
  for (const std::size_t a : columns) {
    for (const std::size_t b : columns) products_.try_emplace(std::minmax(a, b));
  }
}

void JointMoments::add(const Block& block, std::size_t rows) {
  trials_ += rows;
  std::vector<std::uint64_t> totals(sums_.size());
  for (std::size_t column = 0; column < sums_.size(); ++column) {
    totals[column] = total(block.column(column), rows);
    sums_[column] += totals[column];
  }
  for (auto& [pair, sum] : products_) {
    // No value is negative, so the product of the totals bounds the sum of the products.
    const Wide bound = Wide{totals[pair.first]} * totals[pair.second];
    if (bound == 0) continue;
    const Value* a = block.column(pair.first);
    const Value* b = block.column(pair.second);
    sum += bound >> 64 == 0 ? dot<std::uint64_t>(a, b, rows) : dot<Wide>(a, b, rows);
  }
}

void JointMoments::merge(const JointMoments& other) {
  trials_ += other.trials_;
  for (std::size_t column = 0; column < sums_.size(); ++column) sums_[column] += other.sums_[column];
  for (auto& [pair, sum] : products_) sum += other.products_.at(pair);
}

std::optional<Evidence> JointMoments::evidence(std::span<const Term> terms) const {
  Evidence whole{.trials = static_cast<double>(trials_)};
  for (const Term& term : terms) {
    const std::optional<Evidence> alone = moments(term).ratio(term.scale);
    if (!alone) return std::nullopt;
    whole.value += term.weight * alone->value;
    whole.trials = std::min(whole.trials, alone->trials);
    (term.weight > 0 ? whole.most : whole.least) += term.weight * alone->most;
    for (const Term& other : terms) whole.variance += covariance(term, other);
  }
  whole.variance = std::max(whole.variance, 0.0);
  return whole;
}

Wide JointMoments::product(Column a, Column b) const {
  if (a && b) return products_.at(std::minmax(*a, *b));
  if (a || b) return sums_[a ? *a : *b];
  return trials_;
}

RatioMoments JointMoments::moments(const Term& term) const {
  return {.top = {product(term.top, {}), product(term.top, term.top)},
          .bottom = {product(term.bottom, {}), product(term.bottom, term.bottom)},
          .cross = product(term.top, term.bottom)};
}

// The delta method: a trial moves a ratio R = Y / X by (y - R x) / X.
double JointMoments::covariance(const Term& a, const Term& b) const {
  const auto sum = [this](Column x, Column y = {}) { return static_cast<double>(product(x, y)); };
  const double ratio_a = sum(a.top) / sum(a.bottom);
  const double ratio_b = sum(b.top) / sum(b.bottom);
  const double residuals = (sum(a.top, b.top) - ratio_b * sum(a.top, b.bottom)) -
                           ratio_a * (sum(a.bottom, b.top) - ratio_b * sum(a.bottom, b.bottom));
  return residuals * (a.weight * a.scale.factor / sum(a.bottom)) *
         (b.weight * b.scale.factor / sum(b.bottom));
}

}  // namespace respite::stats
