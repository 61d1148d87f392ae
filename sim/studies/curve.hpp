#pragma once

#include <vector>

namespace respite::studies {

/// The least-squares parabola through values at some points (a line, through two). Its height anywhere is a
/// weighted sum of those values, so it has an interval like any other contrast.
class Curve {
 public:
  /// At least two, in rising order.
  explicit Curve(std::vector<double> points);

  /// One for each point; they sum to 1.
  [[nodiscard]] std::vector<double> weights_at(double x) const;

 private:
  [[nodiscard]] double scaled(double x) const;

  std::vector<double> points_;
  /// For each power, the weights that give its coefficient.
  std::vector<std::vector<double>> coefficients_;
};

}  // namespace respite::studies
