// Each metric is declared once; the tables, the report and the help follow from that.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "sim/harness/score.hpp"
#include "sim/input/problems.hpp"
#include "sim/scenario/plan.hpp"
#include "sim/stats/joint_moments.hpp"

namespace respite::harness {

RESPITE_NAMED_ENUM(Unit, share, count, days, rounds, gp)

/// What a scenario must have for a metric to mean anything.
RESPITE_NAMED_ENUM(Needs, nothing, fights, spell_slots, levels_to_gain, convalescence)

struct Metric {
  std::string_view name;
  std::string_view label;
  Unit unit = Unit::share;
  std::string_view meaning;

  /// The metric is the mean of this mark, times `factor`.
  Mark mark = Mark::dead;
  double factor = 1;
  bool per_character = false;
  /// With this, the metric is instead the sum of `mark` over the sum of this one.
  std::optional<Mark> over;
  /// With this, it is that quantile of the days that parties took to be whole again.
  std::optional<double> quantile;
  Needs needs = Needs::nothing;

  [[nodiscard]] bool is_mean() const { return !over && !quantile; }
  [[nodiscard]] bool applies_to(const scenario::Plan& plan) const;
  [[nodiscard]] stats::Scale scale(std::size_t party_size) const;
  /// The metric of the scores that start at `first_column` of a block.
  [[nodiscard]] stats::Term term(std::size_t party_size, std::size_t first_column, double weight = 1) const;
};

std::span<const Metric> metrics();

/// Throws `input::BadInput` with the nearest name.
const Metric& find_metric(std::string_view name, const input::Place& place = {});

[[nodiscard]] bool has_spell_slots(const scenario::Member& member);

}  // namespace respite::harness
