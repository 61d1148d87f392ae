#include "sim/studies/sweep_tables.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "sim/harness/tables.hpp"

namespace respite::studies {
namespace {

using reports::Cell;
using reports::Table;

constexpr std::size_t kFiguresInEstimate = 3;
constexpr std::size_t kCellsInPart = 32;

Table table_with_keys(const CellGrid& grid, const std::vector<std::string>& columns) {
  std::vector<std::string> all;
  for (const Axis& axis : grid.axes()) all.push_back(axis.key);
  all.insert(all.end(), columns.begin(), columns.end());
  return Table(all);
}

std::vector<Cell> joined(std::vector<Cell> first, const std::vector<Cell>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Along the line of cells that starts at `first`. A cell whose interval holds 0 is on neither side.
void add_crossings(Table& table, const CellGrid& grid, const std::vector<CellFigures>& cells,
                   const std::vector<scenario::Plan>& rule_sets, std::span<const Metric> metrics,
                   std::size_t first, std::size_t along) {
  const Axis& axis = grid.axes()[along];
  std::vector<Cell> keys = grid.labels(first);
  keys[along] = {};
  for (std::size_t rules = 1; rules < rule_sets.size(); ++rules) {
    for (std::size_t metric = 0; metric < metrics.size(); ++metric) {
      int last_side = 0;
      std::size_t last = 0;
      for (std::size_t position = 0; position < axis.values.size(); ++position) {
        const auto joint =
            cells[first + position * grid.stride(along)].at(rules, metric, CellFigures::joint_difference);
        const int side = joint ? joint->side() : 0;
        if (side == 0) continue;
        if (side == -last_side) {
          table.add(joined(keys, {rule_sets[rules].rules, rule_sets[0].rules, metrics[metric].name, axis.key,
                                  axis.label(last), axis.label(position), side > 0 ? "up" : "down"}));
        }
        last_side = side;
        last = position;
      }
    }
  }
}

Table crossings_table(const CellGrid& grid, const std::vector<CellFigures>& cells,
                      const std::vector<scenario::Plan>& rule_sets, std::span<const Metric> metrics) {
  Table table = table_with_keys(grid, {"rules", "baseline", "metric", "key", "from", "to", "direction"});
  for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
    for (std::size_t cell = 0; cell < grid.cells(); ++cell) {
      if (grid.position(cell, axis) == 0) add_crossings(table, grid, cells, rule_sets, metrics, cell, axis);
    }
  }
  return table;
}

/// The rows of some cells in sweep.csv and sweep_differences.csv.
struct Rows {
  explicit Rows(const CellGrid& grid)
      : levels(table_with_keys(grid, {"rules", "metric", "estimate", "low", "high", "trials"})),
        differences(table_with_keys(grid, {"rules", "baseline", "metric", "estimate", "low", "high", "trials",
                                           "joint_low", "joint_high"})) {}

  void add(const std::vector<Cell>& keys, const CellFigures& cell,
           const std::vector<scenario::Plan>& rule_sets, std::span<const Metric> metrics,
           std::uint64_t trials) {
    for (std::size_t rules = 0; rules < rule_sets.size(); ++rules) {
      for (std::size_t metric = 0; metric < metrics.size(); ++metric) {
        const std::string_view name = metrics[metric].name;
        if (const auto level = cell.at(rules, metric, CellFigures::level)) {
          levels.add(harness::row_of(joined(keys, {rule_sets[rules].rules, name}), level, {trials}));
        }
        if (const auto joint = cell.at(rules, metric, CellFigures::joint_difference)) {
          differences.add(harness::row_of(joined(keys, {rule_sets[rules].rules, rule_sets[0].rules, name}),
                                          cell.at(rules, metric, CellFigures::difference),
                                          {trials, joint->low, joint->high}));
        }
      }
    }
  }

  Table levels;
  Table differences;
};

}  // namespace

CellFigures::CellFigures(const harness::Experiment& experiment, std::span<const Metric> metrics,
                         std::size_t cells, std::span<const Luck> luck)
    : metrics_(metrics.size()) {
  const std::size_t rule_sets = experiment.plans().size();
  const double joint = stats::simultaneous(cells * (rule_sets - 1));
  const auto keep = [this](const std::optional<stats::Estimate>& estimate) {
    const stats::Estimate kept = estimate.value_or(stats::Estimate{NAN, NAN, NAN});
    figures_.insert(figures_.end(), {kept.value, kept.low, kept.high});
  };
  figures_.reserve(width(rule_sets, metrics_));
  for (std::size_t rules = 0; rules < rule_sets; ++rules) {
    for (const Metric& metric : metrics) {
      keep(experiment.estimate(metric, harness::alone(rules)));
      for (const double confidence : {stats::kConfidence, joint}) {
        keep(rules == 0 ? std::nullopt
                        : experiment.estimate(metric, harness::difference(rules, 0), confidence));
      }
    }
    for (const auto& batches : luck[rules]) figures_.insert(figures_.end(), batches.begin(), batches.end());
  }
}

std::size_t CellFigures::width(std::size_t rule_sets, std::size_t metrics) {
  return rule_sets * (metrics * kinds * kFiguresInEstimate + kMostSummed * kBatches);
}

std::span<const double> CellFigures::luck(std::size_t rule_set, std::size_t summed) const {
  return std::span(figures_).subspan(width(rule_set + 1, metrics_) - (kMostSummed - summed) * kBatches,
                                     kBatches);
}

std::optional<stats::Estimate> CellFigures::at(std::size_t rule_set, std::size_t metric, Kind kind) const {
  const std::size_t first = width(rule_set, metrics_) + (metric * kinds + kind) * kFiguresInEstimate;
  if (!played() || std::isnan(figures_[first])) return std::nullopt;
  return stats::Estimate{figures_[first], figures_[first + 1], figures_[first + 2]};
}

Findings sweep_tables(const CellGrid& grid, std::vector<CellFigures> cells,
                      const std::vector<scenario::Plan>& rule_sets, std::span<const Metric> metrics,
                      std::uint64_t trials, Workers& workers) {
  Table crossings = crossings_table(grid, cells, rule_sets, metrics);
  // Each figure is let go as soon as it is text, and each part as soon as it is copied.
  std::vector<Rows> parts((cells.size() + kCellsInPart - 1) / kCellsInPart, Rows(grid));
  workers.for_all(parts.size(), [&](std::size_t part) {
    const std::size_t first = part * kCellsInPart;
    for (std::size_t cell = first; cell < std::min(first + kCellsInPart, cells.size()); ++cell) {
      parts[part].add(grid.labels(cell), std::exchange(cells[cell], {}), rule_sets, metrics, trials);
    }
  });
  Rows all(grid);
  constexpr std::array kTables{&Rows::levels, &Rows::differences};
  workers.for_all(kTables.size(), [&](std::size_t table) {
    for (Rows& part : parts) (all.*kTables[table]).append(std::exchange(part.*kTables[table], {}));
  });

  Findings findings{.trials = trials};
  if (all.levels.empty()) return findings;
  findings.tables["sweep"] = std::move(all.levels);
  findings.tables["sweep_differences"] = std::move(all.differences);
  findings.tables["crossings"] = std::move(crossings);
  return findings;
}

}  // namespace respite::studies
