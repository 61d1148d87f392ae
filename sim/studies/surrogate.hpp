// What the choices that were played say about those that were not.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "sim/stats/interval.hpp"

namespace respite::studies {

/// A setting, as far as a search needs to know it.
struct Knob {
  std::size_t values = 0;
  /// Neighbouring values are alike, as numbers are.
  bool ordered = false;
  /// The value that changes nothing, or the nearest to it.
  std::optional<std::size_t> written;

  /// From 0 to 1.
  [[nodiscard]] double distance(std::size_t from, std::size_t to) const;
};

/// The position of a value for each knob.
using Choice = std::vector<std::size_t>;
using Figures = std::vector<stats::Estimate>;

struct Observation {
  Choice choice;
  Figures figures;
  /// Those of one round share their dice, and so some of their luck.
  std::size_t round = 0;
};

double standard_error(const stats::Estimate& estimate);

/// A Gaussian process for each figure. It pools the trials of choices that are alike, and comes to a choice's
/// own figures as that is played more.
class Surrogate {
 public:
  /// Both must outlive it, and there must be an observation.
  Surrogate(const std::vector<Knob>& knobs, const std::vector<Observation>& seen);

  /// Each figure's expected value.
  [[nodiscard]] std::vector<double> at(const Choice& choice) const;
  /// The standard deviation of a figure over all that was seen.
  [[nodiscard]] double spread(std::size_t figure) const { return fits_[figure].spread; }

 private:
  struct Fit {
    double mean = 0;
    double spread = 0;
    std::vector<double> weights;  ///< By observation.
  };

  [[nodiscard]] double likeness(const Choice& a, const Choice& b) const;

  const std::vector<Knob>& knobs_;
  const std::vector<Observation>& seen_;
  std::vector<Fit> fits_;
};

}  // namespace respite::studies
