#include "sim/studies/curve.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

namespace respite::studies {

Curve::Curve(std::vector<double> points) : points_(std::move(points)) {
  const auto count = static_cast<Eigen::Index>(points_.size());
  Eigen::MatrixXd powers(std::min<Eigen::Index>(count, 3), count);
  for (Eigen::Index power = 0; power < powers.rows(); ++power) {
    for (Eigen::Index i = 0; i < count; ++i) powers(power, i) = std::pow(scaled(points_[i]), power);
  }
  // On points scaled to [-1, 1] the normal equations are well conditioned.
  const Eigen::MatrixXd solution =
      Eigen::MatrixXd(powers.lazyProduct(powers.transpose())).ldlt().solve(powers);
  for (const auto row : solution.rowwise()) coefficients_.emplace_back(row.begin(), row.end());
}

std::vector<double> Curve::weights_at(double x) const {
  std::vector<double> weights(points_.size());
  double power = 1;
  for (const std::vector<double>& coefficient : coefficients_) {
    for (std::size_t i = 0; i < weights.size(); ++i) weights[i] += power * coefficient[i];
    power *= scaled(x);
  }
  return weights;
}

double Curve::scaled(double x) const {
  return 2 * (x - points_.front()) / (points_.back() - points_.front()) - 1;
}

}  // namespace respite::studies
