// Results with run.json understood, and the look-ups that every part of a report needs.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "reports/content/estimate.hpp"
#include "reports/results.hpp"

namespace respite::reports {

struct Metric {
  std::string name;
  std::string label;
  std::string meaning;
  Unit unit;
  bool is_counter = false;  ///< A rule set declared it.

  /// For a table, whose cells leave out a unit such as days.
  std::string heading() const { return unit.share ? label : unit.axis(label); }
  /// For a sentence: "deaths".
  std::string noun() const;
  /// "more deaths" for a sign of 1, and "fewer deaths" for -1.
  std::string changed(int sign) const;
};

struct Fact {
  std::string name;
  std::string value;
};

struct Reading {
  std::string rules;
  std::string name;
  std::string value;
};

/// A clause in which a rule set differs from the baseline.
struct RuleChange {
  std::string rules;
  std::string clause;
  std::string group;
  std::string text;
  std::string was;
};

/// What run.json says.
struct RunInfo {
  std::string title;
  std::string version;
  std::string command;
  std::string replay_command;
  std::string fight;  ///< That a replay was asked to unfold.
  std::string seed;
  std::uint64_t trials = 0;
  bool interrupted = false;
  bool short_of_precision = false;
  std::vector<std::string> rules;  ///< The baseline first; never empty.
  std::string headline_metric;
  std::vector<Metric> metrics;
  std::vector<Fact> assumptions;
  std::vector<Reading> readings;
  std::vector<std::string> not_simulated;
  std::vector<std::string> warnings;
  std::vector<Fact> worth_reading;  ///< The kind of trial, and its number.
  std::vector<Fact> played;
  std::string level;
  bool any_level = false;  ///< Every member has a class, so the party can be played at other levels.
  std::vector<RuleChange> changes;
};

/// It must not outlive the results.
class Run {
 public:
  explicit Run(const Results& results);

  const RunInfo& info() const { return info_; }
  const Table& table(std::string_view name) const { return results_->table(name); }

  const std::string& baseline() const { return info_.rules.front(); }
  /// The rule sets after the baseline.
  std::vector<std::string> variants() const { return {info_.rules.begin() + 1, info_.rules.end()}; }

  /// How many of sweep, explain, sensitivity and tune the results hold.
  int studies() const;

  Metric metric(std::string_view name) const;
  /// The names of the metrics that are rule sets' own counters.
  std::vector<std::string> counters() const;
  /// What a study reports on: its own metric first. `death_rate` never goes without `lost`.
  std::vector<std::string> study_metrics() const;

  /// From summary.csv and differences.csv; unknown where they have no such row.
  Estimate level(std::string_view rules, std::string_view metric) const {
    return look_up("summary", rules, metric);
  }
  Estimate difference(std::string_view rules, std::string_view metric) const {
    return look_up("differences", rules, metric);
  }
  Estimate look_up(std::string_view name, std::string_view rules, std::string_view metric) const;

 private:
  const Results* results_;
  RunInfo info_;
};

}  // namespace respite::reports
