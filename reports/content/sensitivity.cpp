#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "reports/content/prose.hpp"
#include "reports/content/studies.hpp"

namespace respite::reports {
namespace {

std::string setting_in(const Row& row) {
  return fmt::format("{} = {}", row.text("setting"), row.text("value"));
}

std::string change_in(const Row& row) {
  if (row.text("label").empty()) return setting_in(row);
  if (row.text("kind") != "reading") return row.text("label");
  return fmt::format("“{}” read as “{}”", row.text("label"), row.text("value"));
}

/// In the table's order: those beyond noise first, the largest first.
std::vector<Row> changes(const Run& run, std::string_view metric) {
  return run.table("sensitivity").rows({{"metric", metric}});
}

/// The first few that can be put into words.
std::string named(std::vector<Row> rows, std::size_t most) {
  const std::size_t count = rows.size();
  std::erase_if(rows, [](const Row& row) { return row.text("label").empty(); });
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(rows.size(), most); ++i) names.push_back(change_in(rows[i]));
  if (names.empty()) return "";
  if (count > names.size()) names.push_back("and " + counted(count - names.size(), "other"));
  return fmt::format("{}", fmt::join(names, "; "));
}

/// Whether the conclusion survives the changes.
Finding survival_finding(const Run& run, const std::vector<Row>& rows, const Metric& metric) {
  const auto on_side = [&](int sign) {
    auto side = rows;
    std::erase_if(side, [&](const Row& row) { return estimate_in(row).clear_sign() != sign; });
    return side;
  };
  const int own =
      run.variants().empty() ? 0 : run.difference(run.variants().front(), metric.name).clear_sign();
  const int commonest = on_side(-1).size() > on_side(1).size() ? -1 : 1;
  const int sign = own != 0 ? own : commonest;
  const auto usual = on_side(sign);
  const auto opposite = on_side(-sign);
  const std::string tried = counted(rows.size(), "other way") + " to read the rule or run the table";
  if (usual.size() == rows.size()) return {fmt::format("Each of {} gives {}.", tried, metric.changed(sign))};
  const std::string tally = fmt::format(
      "Of {}, {} clearly {} {}, {} the reverse, and {} no clear difference.", tried, usual.size(),
      usual.size() == 1 ? "gives" : "give", metric.changed(sign), opposite.size(), on_side(0).size());
  if (!opposite.empty()) {
    const std::string names = named(opposite, 2);
    // Each has an interval of its own, whereas noise allows for the number tried.
    const bool sure = !std::ranges::all_of(opposite, [](const Row& row) { return row.flag("within_noise"); });
    return {fmt::format("The difference in {} {} {}.", metric.noun(), sure ? "can" : "might",
                        own != 0 ? "be reversed" : "go either way"),
            fmt::format("{}{}{}", tally, names.empty() ? "" : fmt::format(" The reverse: {}.", names),
                        sure ? "" : " Among so many, that could be chance.")};
  }
  if (own != 0)
    return {fmt::format("Nothing tried clearly reverses the difference in {}.", metric.noun()), tally};
  return {fmt::format("{} a clear difference in {}.",
                      usual.empty() ? "Nothing else that was tried shows" : "Some other ways to play show",
                      metric.noun()),
          tally};
}

Figure largest_changes(const Run& run, const Metric& metric) {
  Chart chart{ChartKind::bars, "Change", "Moves the difference by", metric.unit.of_difference(), "Kind"};
  const auto rows = changes(run, metric.name);
  for (const Row& row : rows) {
    if (row.flag("within_noise")) continue;
    chart.points.push_back(
        {.series = label_of(row.text("kind")), .x = change_in(row), .estimate = estimate_in(row, "shift")});
  }
  std::string caption = fmt::format("Of {} tried, all {} that move it by more than noise, the largest first.",
                                    counted(rows.size(), "change"), chart.points.size());
  Figure figure = charted("sensitivity-" + metric.name, metric.label + ": what moves the difference",
                          std::move(caption), std::move(chart));
  figure.wide = true;
  return figure;
}

}  // namespace

std::vector<Finding> sensitivity_findings(const Run& run) {
  auto rows = changes(run, run.info().headline_metric);
  // A rule without one of its triggers is another rule, not another view of this one.
  std::erase_if(rows, [](const Row& row) { return row.text("kind") == "trigger"; });
  if (rows.empty()) return {};
  const Metric metric = run.metric(run.info().headline_metric);
  std::vector<Finding> findings{survival_finding(run, rows, metric)};
  std::erase_if(rows, [](const Row& row) { return row.text("kind") != "reading"; });
  if (rows.empty()) return findings;
  std::erase_if(rows, [](const Row& row) { return row.flag("within_noise"); });
  if (rows.empty()) {
    findings.push_back({fmt::format("No other reading of the rule's text clearly moves the difference in {}.",
                                    metric.noun())});
  } else {
    findings.push_back({fmt::format("The rule's wording matters: {} clearly {} the difference in {}.",
                                    counted(rows.size(), "other reading"),
                                    rows.size() == 1 ? "moves" : "move", metric.noun()),
                        rows.front().text("label").empty() ? "" : named(rows, kMostNamed) + "."});
  }
  return findings;
}

Grid sensitivity_ranking(const Run& run, const std::string& metric, bool with_noise) {
  const Unit unit = run.metric(metric).unit.of_difference();
  Grid grid{.header = {"Rank", "Change", "Setting", "Moves it by", "Difference then"}, .labels = 3};
  for (const Row& row : changes(run, metric)) {
    const bool noise = row.flag("within_noise");
    if (noise && !with_noise) continue;
    Entry shift = entry_for(estimate_in(row, "shift"), unit);
    shift.clear = !noise;
    grid.rows.push_back({{noise ? "noise" : row.text("rank")},
                         {change_in(row)},
                         {setting_in(row)},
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
  if (const Table& table = run.table("sensitivity");
      table.has("trials") && !table.empty() &&
      table.row(0).number("trials") < static_cast<double>(run.info().trials)) {
    section.intro +=
        fmt::format(" Each got only {} of the trials, so its figures are rougher than those above.",
                    table.row(0).text("trials"));
  }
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
