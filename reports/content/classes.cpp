// What the study of the classes says.
#include <fmt/core.h>

#include <string>
#include <utility>

#include "reports/content/attrition.hpp"
#include "reports/content/prose.hpp"

namespace respite::reports {
namespace {

/// The costliest first.
std::vector<Row> ranking(const Run& run) {
  return run.table("classes").rows({{"metric", run.info().headline_metric}});
}

/// The classes that have this in a column.
std::vector<std::string> classes_with(const std::vector<Row>& rows, std::string_view column,
                                      const Cell& value) {
  std::vector<std::string> names;
  for (const Row& row : rows) {
    if (row.text(column) == value.text()) names.push_back(row.text("class"));
  }
  return names;
}

Finding order_finding(const std::vector<Row>& rows, const Metric& metric) {
  const Row& first = rows.front();
  const Unit unit = metric.unit.of_difference();
  const std::string extent =
      fmt::format("Against {}, “{}” changes by {} for the {}, and by {} for the {}.", first.text("baseline"),
                  metric.label, phrase(estimate_in(first), unit), first.text("class"),
                  phrase(estimate_in(rows.back()), unit), rows.back().text("class"));
  const std::string rules = first.text("rules");
  if (classes_with(rows, "first_place", 1).size() == rows.size())
    return {fmt::format("The trials cannot tell that {} costs any class more than another.", rules), extent};
  const double spared = static_cast<double>(rows.size()) - first.number("last_place");
  if (spared == 0) return {fmt::format("Some classes fare worse from {} than others.", rules), extent};
  if (first.number("last_place") == 1)
    return {fmt::format("The {} fares worst from {}.", first.text("class"), rules), extent};
  return {fmt::format("The {} fares worse from {} than {} of the other {} classes.", first.text("class"),
                      rules, spared, rows.size() - 1),
          extent + " The trials cannot tell it from the rest."};
}

Finding group_finding(const Row& row, const std::vector<Row>& classes, const Metric& metric) {
  const std::string column = row.text("kind");
  const auto kind = [&](const char* side) {
    return fmt::format("{}-{}", row.text(side), column == "rank" ? "rank" : "rest");
  };
  std::string evidence =
      fmt::format("The mean change in “{}” for {} classes ({}), minus that for {} ones, is {}.", metric.label,
                  kind("group"), listed(classes_with(classes, column, row.text("group"))), kind("against"),
                  phrase(estimate_in(row), metric.unit.of_difference()));
  if (row.text("favoured").empty())
    return {
        fmt::format("It does not clearly favour either {} or {} classes.", kind("group"), kind("against")),
        evidence};
  const Estimate without = estimate_in(row, "without");
  evidence += fmt::format(" Without the {} it is {}.", row.text("left_out"),
                          phrase(without, metric.unit.of_difference()));
  const bool holds = without.clear_sign() == estimate_in(row).clear_sign();
  if (!holds && without.clear_sign() != 0) {
    return {fmt::format("Whether it favours {} or {} classes turns on the {} alone.", kind("group"),
                        kind("against"), row.text("left_out")),
            evidence};
  }
  return {fmt::format(
              "It favours {} over {} classes{}.", kind("favoured"),
              kind(row.text("favoured") == row.text("group") ? "against" : "group"),
              holds ? "" : fmt::format(", but not clearly once the {} is left out", row.text("left_out"))),
          evidence};
}

Figure other_measures(const Run& run, const std::vector<Row>& rows) {
  Grid grid{.header = {"Class"}};
  for (const Row& row : rows) grid.rows.emplace_back(1, Entry{label_of(row.text("class"))});
  for (const char* name :
       {"death_rate", "lost", "drops", "hp_max_left", "fights_with_nothing_left", "progress"}) {
    const Table table = run.table("classes").where({{"metric", name}});
    if (table.empty()) continue;
    const Metric metric = run.metric(name);
    grid.header.push_back(metric.heading());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const auto row = table.find({{"class", rows[i].text("class")}});
      grid.rows[i].push_back(entry_for(row ? estimate_in(*row) : Estimate{}, metric.unit.of_difference()));
    }
  }
  return {.id = "class-measures",
          .title = "Other differences from " + run.baseline(),
          .caption = "Progress is that of the whole party; classes.csv has more.",
          .grid = std::move(grid),
          .wide = true};
}

}  // namespace

std::vector<Finding> classes_findings(const Run& run) {
  const std::vector<Row> rows = ranking(run);
  if (rows.empty()) return {};
  const Metric metric = run.metric(run.info().headline_metric);
  std::vector<Finding> findings{order_finding(rows, metric)};
  for (const Row& row : run.table("class_groups").rows())
    findings.push_back(group_finding(row, rows, metric));
  return findings;
}

Grid class_places(const Run& run) {
  const Metric metric = run.metric(run.info().headline_metric);
  Grid grid{.header = {"Class", "Place", "Rank", "Rests", run.baseline(), "Difference"}, .labels = 4};
  for (const Row& row : ranking(run)) {
    const std::string first = row.text("first_place");
    const std::string last = row.text("last_place");
    grid.rows.push_back({{label_of(row.text("class"))},
                         {first == last ? first : fmt::format("{}–{}", first, last)},
                         {row.text("rank")},
                         {row.text("rests")},
                         entry_for(estimate_in(row, "before"), metric.unit),
                         entry_for(estimate_in(row), metric.unit.of_difference())});
  }
  return grid;
}

Section classes_section(const Run& run) {
  Section section{"classes", "Class by class",
                  "Each class in turn takes the last place in the party, and meets the same foes, nights and "
                  "dice. The figures are for that one character."};
  const std::vector<Row> rows = ranking(run);
  if (rows.empty()) return section;
  const Metric metric = run.metric(run.info().headline_metric);
  Chart chart{ChartKind::bars, "Class", metric.label, metric.unit.of_difference()};
  for (const Row& row : rows)
    chart.points.push_back(
        {.series = row.text("rules"), .x = label_of(row.text("class")), .estimate = estimate_in(row)});
  section.add(charted("class-costs", "What the rule costs each class",
                      "The difference from " + run.baseline() + ".", std::move(chart)));
  section.add({.id = "class-places",
               .title = metric.heading() + ", by class",
               .caption = "Place 1 fares worst. A range is every place that the trials allow. Rests are "
                          "those that bring back most of what it spends.",
               .grid = class_places(run)});
  section.add(other_measures(run, rows));
  return section;
}

}  // namespace respite::reports
