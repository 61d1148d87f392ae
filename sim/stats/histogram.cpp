#include "sim/stats/histogram.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace respite::stats {

void Histogram::merge(const Histogram& other) {
  std::ranges::transform(counts_, other.counts_, counts_.begin(), std::plus{});
}

std::uint64_t Histogram::total() const {
  return std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0});
}

// Woodruff's interval: the quantiles at the two ends of the interval that the share itself would have.
Estimate Histogram::quantile(double share, double trials, double confidence) const {
  const Estimate shares = interval({share, share * (1 - share) / trials, trials, 0, 1}, confidence);
  std::vector<std::uint64_t> up_to(counts_.size());
  std::partial_sum(counts_.begin(), counts_.end(), up_to.begin());
  const auto at = [&](double part) {
    const double wanted = part * static_cast<double>(up_to.back());
    const auto is_short = [wanted](std::uint64_t count) { return static_cast<double>(count) < wanted; };
    return static_cast<double>(std::partition_point(up_to.begin(), up_to.end() - 1, is_short) -
                               up_to.begin());
  };
  // Too few trials may all have fallen on one side of the quantile.
  const double tail = (1 - confidence) / 2;
  const bool open_below = std::pow(1 - share, trials) > tail;
  const bool open_above = std::pow(share, trials) > tail;
  return {at(share), open_below ? 0 : at(shares.low),
          open_above ? static_cast<double>(counts_.size() - 1) : at(shares.high)};
}

}  // namespace respite::stats
