#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "reports/content/prose.hpp"
#include "reports/content/studies.hpp"

namespace respite::reports {
namespace {

constexpr std::size_t kMostCharted = 15;

std::string change_in(const Row& row) {
  if (row.text("label").empty()) return fmt::format("{} = {}", row.text("setting"), row.text("value"));
  return fmt::format("“{}” read as “{}”", row.text("label"), row.text("value"));
}

/// In the table's order: those beyond noise first, the largest first.
std::vector<Row> changes(const Run& run, std::string_view metric) {
  return run.table("sensitivity").rows({{"metric", metric}});
}

/// The difference with nothing changed.
double unchanged(const Row& row) { return row.number("estimate") - row.number("shift"); }

std::string named(const std::vector<Row>& rows, const Unit& unit, bool shifts) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(rows.size(), kMostNamed); ++i) {
    names.push_back(fmt::format("{} {} {}", change_in(rows[i]), shifts ? "by" : "gives",
                                phrase(shifts ? estimate_in(rows[i], "shift") : estimate_in(rows[i]), unit)));
  }
  if (rows.size() > kMostNamed) names.push_back(counted(rows.size() - kMostNamed, "other"));
  return listed(names);
}

/// Whether the conclusion survives the changes.
Finding survival_finding(const std::vector<Row>& rows, const Metric& metric) {
  const auto on_side = [&](int sign) {
    auto side = rows;
    std::erase_if(side, [&](const Row& row) { return estimate_in(row).clear_sign() != sign; });
    return side;
  };
  const int sign = on_side(-1).size() > on_side(1).size() ? -1 : 1;
  const auto usual = on_side(sign);
  const auto opposite = on_side(-sign);
  const std::string tried = counted(rows.size(), "other reading") + ", tactics and assumptions";
  const Unit unit = metric.unit.of_difference();
  const auto [least, most] =
      std::ranges::minmax(rows, {}, [](const Row& row) { return row.number("estimate"); });
  const std::string extent = fmt::format("The difference runs from {} to {}.",
                                         phrase(estimate_in(least), unit), phrase(estimate_in(most), unit));
  if (usual.size() == rows.size())
    return {fmt::format("All {} still give {}.", tried, metric.changed(sign)), extent};
  if (usual.empty())
    return {fmt::format("No clear difference in {} under any of {}.", metric.noun(), tried), extent};
  const std::string tally = fmt::format("Of {}, {} clearly give {} and {} no clear difference", tried,
                                        usual.size(), metric.changed(sign), on_side(0).size());
  if (opposite.empty()) {
    return {fmt::format("The difference in {} never changes sign, but is not always clear.", metric.noun()),
            tally + ". " + extent};
  }
  return {fmt::format("The difference in {} can go either way.", metric.noun()),
          fmt::format("{}; but {}.", tally, named(opposite, unit, false))};
}

Figure largest_changes(const Run& run, const Metric& metric) {
  Chart chart{ChartKind::dots, "Change", "Difference from " + run.baseline(), metric.unit.of_difference(),
              "Kind"};
  chart.reference_label = "nothing changed";
  for (const Row& row : changes(run, metric.name)) {
    if (row.flag("within_noise") || chart.points.size() == kMostCharted) continue;
    chart.reference = unchanged(row);
    chart.points.push_back(
        {.series = label_of(row.text("kind")), .x = change_in(row), .estimate = estimate_in(row)});
  }
  return charted("sensitivity-" + metric.name, metric.label + ": the difference after each change",
                 "Only changes that move it by more than noise, the largest first.", std::move(chart));
}

}  // namespace

std::vector<Finding> sensitivity_findings(const Run& run) {
  auto rows = changes(run, run.info().headline_metric);
  // A rule without one of its triggers is another rule, not another view of this one.
  std::erase_if(rows, [](const Row& row) { return row.text("kind") == "trigger"; });
  if (rows.empty()) return {};
  const Metric metric = run.metric(run.info().headline_metric);
  std::vector<Finding> findings{survival_finding(rows, metric)};
  std::erase_if(rows, [](const Row& row) { return row.text("kind") != "reading"; });
  if (rows.empty()) return findings;
  std::erase_if(rows, [](const Row& row) { return row.flag("within_noise"); });
  if (rows.empty()) {
    findings.push_back({"No other reading of the rule's text clearly moves the answer."});
  } else {
    findings.push_back(
        {fmt::format("The rule's wording matters: {} clearly {} the answer.",
                     counted(rows.size(), "other reading"), rows.size() == 1 ? "moves" : "move"),
         fmt::format("The difference in {} shifts with {}.", metric.noun(),
                     named(rows, metric.unit.of_difference(), true))});
  }
  return findings;
}

Grid sensitivity_ranking(const Run& run, const std::string& metric, bool with_noise) {
  const Unit unit = run.metric(metric).unit.of_difference();
  Grid grid{.header = {"Rank", "Change", "Kind", "Moves it by", "Difference then"}, .labels = 3};
  for (const Row& row : changes(run, metric)) {
    const bool noise = row.flag("within_noise");
    if (noise && !with_noise) continue;
    Entry shift = entry_for(estimate_in(row, "shift"), unit);
    shift.clear = !noise;
    grid.rows.push_back({{noise ? "noise" : row.text("rank")},
                         {change_in(row)},
                         {row.text("kind")},
                         shift,
                         entry_for(estimate_in(row), unit)});
  }
  return grid;
}

Section sensitivity_section(const Run& run) {
  Section section{"sensitivity", "What the answer depends on",
                  "Each reading of an unclear sentence, each tactic and each assumed figure was changed in "
                  "turn. Readings "
                  "that move the answer point to sentences worth rewriting."};
  for (const std::string& name : run.study_metrics()) {
    const Metric metric = run.metric(name);
    section.add(largest_changes(run, metric));
    section.add({.id = "sensitivity-all-" + name,
                 .title = metric.label + ": every change tried",
                 .grid = sensitivity_ranking(run, name, true),
                 .wide = true,
                 .folded = true});
  }
  return section;
}

}  // namespace respite::reports
