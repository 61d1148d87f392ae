#include "sim/stats/interval.hpp"

#include "sim/stats/boost_math.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <numbers>

namespace respite::stats {
namespace {

double normal_quantile(double probability) {
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * probability, InDoubles{});
}

// The quantile of the beta distribution that has this mean and variance.
double beta_quantile(double mean, double variance, double probability) {
  if (variance <= 0 || mean <= 0 || mean >= 1) return mean;
  const double weight = std::max(mean * (1 - mean) / variance - 1, 1.0);
  const double a = mean * weight;
  const double b = (1 - mean) * weight;
  constexpr double kNearlyNormal = 50;
  if (std::min(a, b) < kNearlyNormal) return boost::math::ibeta_inv(a, b, probability, InDoubles{});

  // The exact inverse slows down as the shapes grow, where one Cornish-Fisher term is as good.
  const double z = normal_quantile(probability);
  const double skew = 2 * (b - a) * std::sqrt(weight + 1) / ((weight + 2) * std::sqrt(a * b));
  return mean + std::sqrt(variance) * (z + skew * (z * z - 1) / 6);
}

// Gaffke's bound: a quantile of the mean of the trials, and of one more at `extreme`, under flat Dirichlet
// weights. That distribution is taken to be the beta with the same mean and variance.
double bound(const Evidence& evidence, double extreme, double probability) {
  const double n = evidence.trials;
  const double gap = extreme - evidence.value;
  const double mean = evidence.value + gap / (n + 1);
  const double squares = evidence.variance * n * n + gap * gap * n / (n + 1);
  const double variance = squares / ((n + 1) * (n + 2));
  const double span = evidence.most - evidence.least;
  return evidence.least +
         span * beta_quantile((mean - evidence.least) / span, variance / (span * span), probability);
}

}  // namespace

Estimate interval(const Evidence& evidence, double confidence) {
  const double value = evidence.value;
  if (evidence.most <= evidence.least) return {value, value, value};
  const double tail = (1 - confidence) / 2;
  const double low = value <= evidence.least ? value : bound(evidence, evidence.least, tail);
  const double high = value >= evidence.most ? value : bound(evidence, evidence.most, 1 - tail);
  return {value, std::min(low, value), std::max(high, value)};
}

// The method of variance estimates recovery (Newcombe; Zou and Donner), with a correlation of 0 or of -1.
Estimate unpaired_difference(const Estimate& a, const Estimate& b, bool independent) {
  const auto joined = [&](double x, double y) { return independent ? std::hypot(x, y) : x + y; };
  const double value = a.value - b.value;
  return {value, value - joined(a.value - a.low, b.high - b.value),
          value + joined(a.high - a.value, b.value - b.low)};
}

double simultaneous(std::size_t count, double confidence) {
  return 1 - (1 - confidence) / static_cast<double>(std::max<std::size_t>(count, 1));
}

double standard_errors(double confidence) { return -normal_quantile((1 - confidence) / 2); }

}  // namespace respite::stats
