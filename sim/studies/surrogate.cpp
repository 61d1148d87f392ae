#include "sim/studies/surrogate.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>

namespace respite::studies {
namespace {

/// How much of their noise two choices on the same dice are taken to share.
constexpr double kSharedLuck = 0.5;
/// Keeps the equations sound when a choice with no noise was played twice.
constexpr double kLeastNoise = 1e-8;

}  // namespace

double Knob::distance(std::size_t from, std::size_t to) const {
  if (from == to) return 0;
  return ordered ? static_cast<double>(from < to ? to - from : from - to) / static_cast<double>(values - 1)
                 : 1;
}

double standard_error(const stats::Estimate& estimate) {
  static const double kStandardErrors = stats::standard_errors();
  return estimate.half_width() / kStandardErrors;
}

Surrogate::Surrogate(const std::vector<Knob>& knobs, const std::vector<Observation>& seen)
    : knobs_(knobs), seen_(seen), fits_(seen.front().figures.size()) {
  const auto count = static_cast<Eigen::Index>(seen.size());
  Eigen::MatrixXd alike = Eigen::MatrixXd::Zero(count, count);
  for (Eigen::Index i = 0; i < count; ++i) {
    for (Eigen::Index j = 0; j <= i; ++j) alike(i, j) = likeness(seen[i].choice, seen[j].choice);
  }
  for (std::size_t figure = 0; figure < fits_.size(); ++figure) {
    Fit& fit = fits_[figure];
    for (const Observation& each : seen) fit.mean += each.figures[figure].value / static_cast<double>(count);
    Eigen::VectorXd values(count);
    for (Eigen::Index i = 0; i < count; ++i) values[i] = seen[i].figures[figure].value - fit.mean;
    fit.spread = std::max(std::sqrt(values.squaredNorm() / static_cast<double>(count)), kLeastNoise);

    Eigen::MatrixXd covariance = alike;
    const auto noise = [&](Eigen::Index i) { return standard_error(seen[i].figures[figure]) / fit.spread; };
    for (Eigen::Index i = 0; i < count; ++i) {
      covariance(i, i) += noise(i) * noise(i) + kLeastNoise;
      for (Eigen::Index j = i - 1; j >= 0 && seen[j].round == seen[i].round; --j)
        covariance(i, j) += kSharedLuck * noise(i) * noise(j);
    }
    const Eigen::VectorXd weights = covariance.ldlt().solve(values);
    fit.weights.assign(weights.begin(), weights.end());
  }
}

std::vector<double> Surrogate::at(const Choice& choice) const {
  std::vector<double> alike;
  alike.reserve(seen_.size());
  for (const Observation& each : seen_) alike.push_back(likeness(choice, each.choice));
  std::vector<double> values;
  values.reserve(fits_.size());
  for (const Fit& fit : fits_)
    values.push_back(std::inner_product(alike.begin(), alike.end(), fit.weights.begin(), fit.mean));
  return values;
}

// A figure is taken to be mostly a sum of smooth effects, one for each knob; then what the knobs do together;
// then a little that is sudden, as where damage is rounded; and a trace that is each choice's own.
double Surrogate::likeness(const Choice& a, const Choice& b) const {
  double apart = 0;
  double together = 1;
  double sudden = 1;
  for (std::size_t i = 0; i < knobs_.size(); ++i) {
    const double distance = knobs_[i].distance(a[i], b[i]);
    const double square = distance * distance;
    apart += 1 / (1 + 3 * square);
    together /= 1 + square;
    sudden /= 1 + 50 * square;
  }
  return 1 + 2 * apart / static_cast<double>(knobs_.size()) + together + 0.01 * sudden +
         (sudden == 1 ? 0.0005 : 0);
}

}  // namespace respite::studies
