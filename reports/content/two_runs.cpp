#include "reports/content/two_runs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "reports/content/prose.hpp"

namespace respite::reports {
namespace {

constexpr std::array kFirstLook{"deaths_per_100_fights", "death_rate", "lost", "progress"};

Finding setup_finding(const Run& run) {
  const std::vector<Row> rows = run.table("two_setups").rows({{"kind", "play"}});
  if (rows.empty()) return {"The two runs have the same scenario and rules.", ""};
  std::string changes;
  for (std::size_t i = 0; i < std::min(rows.size(), kMostNamed); ++i)
    changes += fmt::format("{}{} goes from “{}” to “{}”", i > 0 ? "; " : "", rows[i].text("what"),
                           rows[i].text("first"), rows[i].text("second"));
  return {"The two runs were set up differently.",
          fmt::format("From the first to the second, {}.{}", changes,
                      rows.size() > kMostNamed ? " The full report lists more." : "")};
}

Finding change_finding(const Run& run, const std::string& rules) {
  std::vector<std::string> moved;
  std::vector<std::string> evidence;
  for (const char* name : {"death_rate", "lost"}) {
    const auto row = run.table("two_runs").find({{"rules", rules}, {"metric", name}});
    if (!row) continue;
    if (row->text("method") == "exact")
      return {fmt::format("Under {}, both played the very same trials.", rules), ""};
    const Metric metric = run.metric(name);
    const Estimate change = estimate_in(*row);
    if (change.clear_sign() != 0) moved.push_back(metric.changed(change.clear_sign()));
    evidence.push_back(fmt::format("{} in {}", phrase(change, metric.unit.of_difference()), metric.noun()));
  }
  const std::string& second = run.info().rules.back();
  return {moved.empty()
              ? fmt::format("Under {}, the runs show no clear difference in characters dead or lost.", rules)
              : fmt::format("Under {}, {} has {} than {}.", rules, second, listed(moved), run.baseline()),
          fmt::format("The second minus the first is {}.", listed(evidence))};
}

std::vector<Finding> method_findings(const Run& run) {
  const auto used = [&](const char* method) {
    return run.table("two_runs").find({{"method", method}}).has_value();
  };
  if (used("independent"))
    return {{"The runs have different seeds.",
             "Their luck is independent, and the intervals allow for that of both."}};
  if (!used("bounded") && !used("paired")) return {};
  return {{"The runs have the same seed, and so share some of their luck.",
           used("paired") ? "Means are compared trial by trial. Other figures get a wider interval, which "
                            "holds however much is shared."
                          : "The intervals are wide enough to hold however much that is. For narrower ones, "
                            "give both runs --per-trial and the same number of trials."}};
}

}  // namespace

std::vector<Finding> two_runs_findings(const Run& run) {
  const Table levels = run.table("two_runs").where({{"kind", "level"}});
  if (levels.empty()) return {};
  std::vector<Finding> findings;
  findings.reserve(kMostNamed + 2);
  std::vector<std::string> rule_sets = levels.distinct("rules");
  // The baseline comes last: it is the least likely to have been changed.
  std::rotate(rule_sets.begin(), rule_sets.begin() + 1, rule_sets.end());
  rule_sets.resize(std::min(rule_sets.size(), kMostNamed));
  for (const std::string& rules : rule_sets) findings.push_back(change_finding(run, rules));
  findings.insert(findings.begin() + 1, setup_finding(run));
  for (Finding& finding : method_findings(run)) findings.push_back(std::move(finding));
  return findings;
}

Grid two_runs_figures(const Run& run, bool all) {
  Grid grid{.header = {"Rule set", "Measure", run.baseline(), run.info().rules.back(), "Difference"},
            .labels = 2};
  if (all) grid.header.emplace_back("Interval");
  for (const Row& row : run.table("two_runs").rows()) {
    if (!all && (std::ranges::count(kFirstLook, row.text("metric")) == 0 || row.text("method") == "exact"))
      continue;
    const Metric metric = run.metric(row.text("metric"));
    const Unit unit = row.text("kind") == "level" ? metric.unit : metric.unit.of_difference();
    std::vector<Entry>& entries =
        grid.rows.emplace_back(std::vector<Entry>{{row.text("rules")},
                                                  {metric.heading()},
                                                  entry_for(estimate_in(row, "first"), unit),
                                                  entry_for(estimate_in(row, "second"), unit),
                                                  entry_for(estimate_in(row), unit.of_difference())});
    if (all) {
      entries.push_back({row.text("method")});
    } else {
      entries[2].aside = entries[3].aside = "";
    }
  }
  return grid;
}

Section two_runs_section(const Run& run) {
  Section section{"two-runs", "The two runs", "A difference is the second run minus the first."};
  const Table& table = run.table("two_runs");
  if (table.empty()) return section;
  const std::string& first = run.baseline();
  const std::string& second = run.info().rules.back();
  for (const char* name : {"death_rate", "lost"}) {
    const Metric metric = run.metric(name);
    Chart chart{ChartKind::bars, "Rule set", metric.label, metric.unit};
    for (const Row& row : table.rows({{"kind", "level"}, {"metric", name}})) {
      chart.points.push_back(
          {.series = first, .x = row.text("rules"), .estimate = estimate_in(row, "first")});
      chart.points.push_back(
          {.series = second, .x = row.text("rules"), .estimate = estimate_in(row, "second")});
    }
    section.add(charted("two-runs-" + metric.name, metric.label, metric.meaning + ".", std::move(chart)));
  }
  Grid setups{.header = {"Setting", first, second}, .labels = 3};
  for (const Row& row : run.table("two_setups").rows())
    setups.rows.push_back({{row.text("what")}, {row.text("first")}, {row.text("second")}});
  section.add({.id = "two-setups", .title = "What differed", .grid = std::move(setups), .wide = true});
  section.add(
      {.id = "two-runs-key", .title = "Key figures", .grid = two_runs_figures(run, false), .wide = true});
  section.add({.id = "two-runs-all",
               .title = "Every measure",
               .grid = two_runs_figures(run, true),
               .wide = true,
               .folded = true});
  return section;
}

}  // namespace respite::reports
