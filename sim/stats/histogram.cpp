#include "sim/stats/histogram.hpp"

#include <cmath>

namespace respite::stats {

// Woodruff's interval: the quantiles at the two ends of the interval that the share itself would have.
Quantile Quantile::of(double share, double trials, double confidence) {
  const double tail = (1 - confidence) / 2;
  return {.shares = interval({share, share * (1 - share) / trials, trials, 0, 1}, confidence),
          .open_below = std::pow(1 - share, trials) > tail,
          .open_above = std::pow(share, trials) > tail};
}

void Histogram::carry(std::size_t bin, std::uint64_t amount) {
  high_.resize(low_.size());
  high_[bin] += amount;
}

std::uint64_t Histogram::count(std::size_t bin) const {
  return low_[bin] + (high_.empty() ? 0 : high_[bin] << kLowBits);
}

void Histogram::merge(const Histogram& other) {
  for (std::size_t bin = 0; bin < low_.size(); ++bin) add(bin, other.count(bin));
}

std::uint64_t Histogram::total() const {
  std::uint64_t sum = 0;
  for (std::size_t bin = 0; bin < low_.size(); ++bin) sum += count(bin);
  return sum;
}

Estimate Histogram::quantile(const Quantile& wanted) const {
  const auto all = static_cast<double>(total());
  const std::size_t largest = low_.size() - 1;
  std::size_t bin = 0;
  std::uint64_t up_to = count(0);
  // The three shares rise, so one walk finds them all.
  const auto walk_to = [&](double share) {
    while (bin < largest && static_cast<double>(up_to) < share * all) up_to += count(++bin);
    return static_cast<double>(bin);
  };
  const double low = wanted.open_below ? 0 : walk_to(wanted.shares.low);
  const double value = walk_to(wanted.shares.value);
  return {value, low, wanted.open_above ? static_cast<double>(largest) : walk_to(wanted.shares.high)};
}

}  // namespace respite::stats
