// Each metric is declared once; the tables, the report and the help follow from that.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/harness/score.hpp"
#include "sim/input/problems.hpp"
#include "sim/scenario/plan.hpp"
#include "sim/stats/joint_moments.hpp"

namespace respite::harness {

RESPITE_NAMED_ENUM(Unit, share, count, days, rounds, gp)

/// What a scenario must have for a metric to mean anything.
RESPITE_NAMED_ENUM(Needs, nothing, fights, spell_slots, levels_to_gain, convalescence)

/// Who has a count of a rule set's own.
RESPITE_NAMED_ENUM(Holder, character, party)

struct Metric {
  std::string name;
  std::string label;
  Unit unit = Unit::share;
  std::string meaning;

  /// The metric is the mean of this mark, times `factor`.
  Mark mark = Mark::dead;
  double factor = 1;
  bool per_character = false;
  /// With this, the metric is instead the sum of `mark` over the sum of this one.
  std::optional<Mark> over;
  /// With this, it is that quantile of the days that parties took to be whole again.
  std::optional<double> quantile;
  Needs needs = Needs::nothing;
  /// With this, it has no mark, and is the mean of the rule sets' counter of the same name.
  std::optional<Holder> counter;

  [[nodiscard]] bool is_mean() const { return !over && !quantile; }
  /// Steps in it add up, as its divisor does not depend on the rules.
  [[nodiscard]] bool can_be_shared_out() const { return is_mean() || over == Mark::fights_ahead; }
  [[nodiscard]] bool applies_to(const scenario::Plan& plan) const;
  [[nodiscard]] stats::Scale scale(std::size_t party_size) const;
  /// Where it is in a trial's row, which has the score and then these counters. Nothing if it is another
  /// counter.
  [[nodiscard]] std::optional<std::size_t> column(std::span<const scenario::CounterName> counters) const;
  /// The metric of the row that starts at `first_column` of a block. It must have a `column` there.
  [[nodiscard]] stats::Term term(std::size_t party_size, std::span<const scenario::CounterName> counters,
                                 std::size_t first_column, double weight = 1) const;
};

std::span<const Metric> builtin_metrics();

/// The built-in ones, and then one for each counter.
std::vector<Metric> metrics_with(std::span<const scenario::CounterName> counters);

/// Throws `input::BadInput` with the nearest name.
const Metric& find_metric(std::string_view name, std::span<const Metric> among = builtin_metrics(),
                          const input::Place& place = {});

[[nodiscard]] bool has_spell_slots(const scenario::Member& member);

}  // namespace respite::harness
