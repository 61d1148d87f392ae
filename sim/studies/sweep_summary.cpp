#include "sim/studies/sweep_summary.hpp"

#include "sim/stats/boost_math.hpp"

#include <algorithm>
#include <array>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <ranges>
#include <utility>

#include "reports/tiers.hpp"
#include "sim/harness/tables.hpp"
#include "sim/input/text.hpp"

namespace respite::studies {
namespace {

using stats::Estimate;
using Cells = std::vector<std::size_t>;

constexpr std::size_t kBatches = CellFigures::kBatches;

/// Student's t for a 95% interval.
double standard_errors(std::size_t degrees) {
  static const auto kTable = [] {
    std::array<double, kBatches> table{};
    for (std::size_t i = 1; i < table.size(); ++i) {
      const boost::math::students_t_distribution<double, stats::InDoubles> student(static_cast<double>(i));
      table[i] = quantile(student, (1 + stats::kConfidence) / 2);
    }
    return table;
  }();
  return kTable[degrees];
}

/// A weighted sum of cells' figures.
class Sum {
 public:
  void add(double weight, const Estimate& figure) {
    widest_.value += weight * figure.value;
    widest_.low += std::min(weight * figure.low, weight * figure.high);
    widest_.high += std::max(weight * figure.low, weight * figure.high);
    ++cells_;
  }

  void add_luck(double weight, std::span<const double> luck) {
    for (std::size_t i = 0; i < kBatches; ++i) {
      luck_[i] += weight * luck[i];
      any_luck_ = any_luck_ || luck[i] != 0;
    }
  }

  /// Where a few batches have all the luck, as with rare events, it has fewer degrees of freedom
  /// (Satterthwaite). It allows for one more trial, and is no wider than the cells' own intervals make it.
  [[nodiscard]] Estimate estimate(std::uint64_t trials) const {
    if (cells_ == 1 || !any_luck_) return widest_;
    double squares = 0;
    double fourths = 0;
    for (const double luck : luck_) {
      squares += luck * luck;
      fourths += luck * luck * luck * luck;
    }
    const auto batches = static_cast<double>(std::min<std::uint64_t>(trials, kBatches));
    const double kurtosis = fourths > 0 ? batches * fourths / (squares * squares) : 1;
    const double degrees = std::clamp(2 * batches / std::max(kurtosis - 1, 1.0), 1.0, batches - 1);
    const double half =
        std::hypot(standard_errors(static_cast<std::size_t>(degrees)) * std::sqrt(squares / (batches - 1)),
                   widest_.half_width() / std::sqrt(static_cast<double>(trials)));
    return {widest_.value, std::max(widest_.value - half, widest_.low),
            std::min(widest_.value + half, widest_.high)};
  }

 private:
  Estimate widest_;
  std::array<double, kBatches> luck_{};
  bool any_luck_ = false;
  std::size_t cells_ = 0;
};

struct Tier {
  std::vector<reports::Cell> labels{{}, {}};
  /// Along the axis of levels. None stands for all.
  Cells positions;
};

/// All levels together and then each tier that the axis reaches.
std::vector<Tier> tiers_of(const Axis* levels) {
  std::vector<Tier> tiers(1);
  if (levels == nullptr) return tiers;
  for (const reports::LevelsOfTier& tier : reports::kTiers) {
    Cells positions;
    for (std::size_t i = 0; i < levels->values.size(); ++i) {
      const input::Node& level = levels->values[i];
      if (level.is_number() && tier.holds(level.number())) positions.push_back(i);
    }
    if (positions.empty()) continue;
    const auto [least, most] =
        std::ranges::minmax(positions, {}, [&](std::size_t i) { return levels->values[i].number(); });
    const std::string span = levels->label(least) + (least == most ? "" : " to " + levels->label(most));
    tiers.push_back({{tier.number, span}, std::move(positions)});
  }
  return tiers;
}

class Summary {
 public:
  Summary(const CellGrid& grid, const std::vector<CellFigures>& cells,
          const std::vector<scenario::Plan>& rule_sets, std::span<const Metric> metrics,
          std::span<const std::size_t> summed, std::uint64_t trials)
      : grid_(grid),
        cells_(cells),
        rule_sets_(rule_sets),
        metrics_(metrics),
        summed_(summed),
        trials_(trials) {}

  reports::Table table() && {
    const std::vector<Axis>& axes = grid_.axes();
    const auto levels =
        std::ranges::find_if(axes, [](const Axis& axis) { return input::same_name(axis.key, "level"); });
    levels_ = levels - axes.begin();
    for (const Tier& tier : tiers_of(levels == axes.end() ? nullptr : &*levels)) {
      if (!tier.positions.empty()) add(tier, {}, {}, {}, {}, cells_in(tier, axes.size()).front());
      for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        if (axis != levels_ || tier.positions.empty()) add_along(tier, axis);
      }
    }
    return std::move(table_);
  }

 private:
  /// For each value of the axis `along`, or all in one if there is no such axis. Any other axis that has the
  /// value "as written" is held at it.
  [[nodiscard]] std::vector<Cells> cells_in(const Tier& tier, std::size_t along) const {
    const std::vector<Axis>& axes = grid_.axes();
    std::vector<Cells> groups(along < axes.size() ? axes[along].values.size() : 1);
    for (std::size_t cell = 0; cell < grid_.cells(); ++cell) {
      bool counts =
          tier.positions.empty() || std::ranges::count(tier.positions, grid_.position(cell, levels_)) > 0;
      for (std::size_t axis = 0; axis < axes.size(); ++axis)
        counts = counts &&
                 (axis == along || !axes[axis].values[0].is_nothing() || grid_.position(cell, axis) == 0);
      if (counts) groups[along < axes.size() ? grid_.position(cell, along) : 0].push_back(cell);
    }
    return groups;
  }

  /// The mean at each value, each step from one to the next, and the step from the first to the last.
  void add_along(const Tier& tier, std::size_t along) {
    const Axis& axis = grid_.axes()[along];
    const std::vector<Cells> groups = cells_in(tier, along);
    const auto add_step = [&](std::size_t from, std::size_t to) {
      add(tier, axis.key, axis.label(from), axis.label(to), groups[from], groups[to]);
    };
    for (std::size_t i = 0; i < groups.size(); ++i) {
      if (groups[i].size() > 1) add(tier, axis.key, {}, axis.label(i), {}, groups[i]);
    }
    const std::size_t first = axis.values[0].is_nothing() ? 1 : 0;
    for (std::size_t i = first + 1; i < groups.size(); ++i) add_step(i - 1, i);
    if (groups.size() > first + 2) add_step(first, groups.size() - 1);
  }

  void add(const Tier& tier, const std::string& key, const std::string& from, const std::string& to,
           const Cells& before, const Cells& after) {
    for (std::size_t rules = 0; rules < rule_sets_.size(); ++rules) {
      for (const auto kind : {CellFigures::level, CellFigures::difference}) {
        for (std::size_t slot = 0; slot < summed_.size(); ++slot) {
          Sum sum;
          if (!add_mean(sum, after, 1, rules, kind, slot) || !add_mean(sum, before, -1, rules, kind, slot))
            continue;
          table_.add(
              harness::row_of({rule_sets_[rules].rules, kind == CellFigures::level ? "level" : "difference",
                               tier.labels[0], tier.labels[1], key, from, to, metrics_[summed_[slot]].name},
                              sum.estimate(trials_), {before.size() + after.size()}));
        }
      }
    }
  }

  /// False if a cell has no such figure.
  bool add_mean(Sum& sum, const Cells& cells, double sign, std::size_t rules, CellFigures::Kind kind,
                std::size_t slot) const {
    for (const std::size_t cell : cells) {
      const std::optional<Estimate> figure = cells_[cell].at(rules, summed_[slot], kind);
      if (!figure) return false;
      const double weight = sign / static_cast<double>(cells.size());
      sum.add(weight, *figure);
      sum.add_luck(weight, cells_[cell].luck(rules, slot));
      if (kind == CellFigures::difference) sum.add_luck(-weight, cells_[cell].luck(0, slot));
    }
    return true;
  }

  const CellGrid& grid_;
  const std::vector<CellFigures>& cells_;
  const std::vector<scenario::Plan>& rule_sets_;
  std::span<const Metric> metrics_;
  std::span<const std::size_t> summed_;
  std::uint64_t trials_;
  std::size_t levels_ = 0;  ///< The axis.
  reports::Table table_{"rules", "measure", "tier",     "levels", "key",  "from",
                        "to",    "metric",  "estimate", "low",    "high", "cells"};
};

}  // namespace

std::vector<std::size_t> summed_metrics(std::span<const Metric> metrics, std::string_view lead) {
  constexpr std::array<std::string_view, CellFigures::kMostSummed - 1> kUsual{
      "death_rate", "lost", "progress", "deaths_per_100_fights"};
  const Metric& led = harness::find_metric(lead, metrics, input::Place("--metric"));
  std::vector<std::size_t> summed;
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    if (std::ranges::count(kUsual, metrics[i].name) > 0 || (&metrics[i] == &led && !led.quantile))
      summed.push_back(i);
  }
  return summed;
}

std::optional<std::vector<CellFigures::Luck>> play_in_batches(harness::Experiment& experiment,
                                                              std::span<const Metric> metrics,
                                                              std::span<const std::size_t> summed,
                                                              std::uint64_t trials, Workers& workers) {
  const std::uint64_t batches = std::min<std::uint64_t>(trials, kBatches);
  const auto played_by = [&](std::size_t batch) { return (batch + 1) * trials / batches; };
  // At first each holds the figure so far.
  std::vector<CellFigures::Luck> luck(experiment.plans().size());
  for (std::size_t batch = 0; batch < batches; ++batch) {
    if (!experiment.play(played_by(batch), workers)) return std::nullopt;
    for (std::size_t plan = 0; plan < luck.size(); ++plan) {
      for (std::size_t slot = 0; slot < summed.size(); ++slot)
        luck[plan][slot][batch] = experiment.value(metrics[summed[slot]], plan).value_or(NAN);
    }
  }
  for (auto& figures : luck | std::views::join) {
    const double last = figures[batches - 1];
    double ahead = 0;
    double before = 0;
    for (std::size_t batch = 0; batch < batches; ++batch) {
      const auto played = static_cast<double>(played_by(batch));
      const double now = std::isnan(figures[batch]) ? 0 : (figures[batch] - last) * played;
      figures[batch] = (now - std::exchange(ahead, now)) /
                       std::sqrt((played - std::exchange(before, played)) * static_cast<double>(trials));
    }
  }
  return luck;
}

reports::Table summary_of(const CellGrid& grid, const std::vector<CellFigures>& cells,
                          const std::vector<scenario::Plan>& rule_sets, std::span<const Metric> metrics,
                          std::span<const std::size_t> summed, std::uint64_t trials) {
  return Summary(grid, cells, rule_sets, metrics, summed, trials).table();
}

}  // namespace respite::studies
