#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/studies/grid.hpp"
#include "sim/studies/study.hpp"

namespace respite::studies {

/// All that a sweep keeps of one cell, as a flat list that a journal can hold. Empty until it is played.
class CellFigures {
 public:
  enum Kind : std::uint8_t { level, difference, joint_difference, kinds };
  static constexpr std::size_t kBatches = 20;
  static constexpr std::size_t kMostSummed = 5;
  /// For each metric that is summed up, how far each batch of a rule set's trials lay from their whole. The
  /// squares sum to the figure's variance, times one less than the batches.
  using Luck = std::array<std::array<double, kBatches>, kMostSummed>;

  CellFigures() = default;
  CellFigures(std::vector<double> figures, std::size_t metrics)
      : figures_(std::move(figures)), metrics_(metrics) {}
  /// `cells` is the size of the sweep, over which the joint intervals hold at once.
  CellFigures(const harness::Experiment& experiment, std::span<const Metric> metrics, std::size_t cells,
              std::span<const Luck> luck);

  static std::size_t width(std::size_t rule_sets, std::size_t metrics);

  [[nodiscard]] std::optional<stats::Estimate> at(std::size_t rule_set, std::size_t metric, Kind kind) const;
  [[nodiscard]] std::span<const double> luck(std::size_t rule_set, std::size_t summed) const;
  [[nodiscard]] const std::vector<double>& flat() const { return figures_; }
  [[nodiscard]] bool played() const { return !figures_.empty(); }

 private:
  std::vector<double> figures_;
  std::size_t metrics_ = 0;
};

/// sweep.csv, sweep_differences.csv and crossings.csv, from the cells that have been played.
Findings sweep_tables(const CellGrid& grid, std::vector<CellFigures> cells,
                      const std::vector<scenario::Plan>& rule_sets, std::span<const Metric> metrics,
                      std::uint64_t trials, Workers& workers);

}  // namespace respite::studies
