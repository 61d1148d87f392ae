#include "reports/content/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "reports/content/prose.hpp"

namespace respite::reports {
namespace {

constexpr std::size_t kMostCrossingsTold = 6;

/// The varied keys: the one that goes along the bottom of a chart, and the others.
struct Axes {
  std::string main;
  std::vector<std::string> others;

  /// "quality poor, days 7", or "poor" when there is one other key and `bare` is asked for.
  std::string rest_of(const Row& row, bool bare = false) const {
    if (bare && others.size() == 1) return row.text(others.front());
    std::string text;
    for (const std::string& key : others) {
      if (!row.text(key).empty())
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", key, row.text(key));
    }
    return text;
  }

  std::string cell_of(const Row& row) const {
    return fmt::format("{} {}{}{}", main, row.text(main), others.empty() ? "" : ", ", rest_of(row));
  }

  std::string others_title() const { return others.size() == 1 ? others.front() : "Setting"; }
};

/// The key with the most values goes along the bottom, numbers before names.
Axes axes_of(const Table& sweep) {
  const auto& columns = sweep.columns();
  std::vector<std::string> keys(columns.begin(), std::ranges::find(columns, "rules"));
  if (keys.empty() || keys.size() == columns.size())
    throw BadResults("sweep.csv should have the varied keys before \"rules\"");
  const auto main = std::ranges::max_element(keys, {}, [&](const std::string& key) {
    const auto values = sweep.distinct(key);
    return std::pair(values.size() > 1 && Cell(values.front()).number().has_value(), values.size());
  });
  Axes axes{.main = *main};
  keys.erase(main);
  axes.others = std::move(keys);
  return axes;
}

/// The interval that allows for the number of cells in the sweep.
Estimate joint(const Row& row) {
  return {row.number("estimate"), row.number("joint_low"), row.number("joint_high")};
}

Finding extent_finding(const Run& run, const Axes& axes, const std::string& rules, const Metric& metric) {
  const auto cells = run.table("sweep_differences").rows({{"rules", rules}, {"metric", metric.name}});
  std::vector<std::string> counts;
  std::vector<std::string> extremes;
  for (const int sign : {1, -1}) {
    auto side = cells;
    std::erase_if(side, [&](const Row& row) { return joint(row).clear_sign() != sign; });
    if (side.empty()) continue;
    const Row largest =
        std::ranges::max(side, {}, [&](const Row& row) { return sign * row.number("estimate"); });
    counts.push_back(fmt::format("{} in {}", sign > 0 ? "higher" : "lower", side.size()));
    extremes.push_back(fmt::format("The largest {} is {}, at {}. ", sign > 0 ? "rise" : "fall",
                                   phrase(estimate_in(largest), metric.unit.of_difference()),
                                   axes.cell_of(largest)));
  }
  const std::string tried = counted(cells.size(), "setting");
  if (counts.empty()) {
    return {fmt::format("{}: no clear difference between {} and {} in {}.", metric.label, rules,
                        run.baseline(), tried),
            "This allows for the number of settings tried. More trials would show smaller differences."};
  }
  Finding finding{fmt::format("{}: {} is clearly {} of {}.", metric.label, rules, listed(counts), tried)};
  for (const std::string& extreme : extremes) finding.evidence += extreme;
  finding.evidence += fmt::format("Differences are from {}.", run.baseline());
  return finding;
}

/// The crossings along the main key.
std::vector<Row> crossings(const Run& run, const Axes& axes, const std::string& metric) {
  return run.table("crossings").rows({{"metric", metric}, {"key", axes.main}});
}

std::string crossing_sentence(const Run& run, const Axes& axes, const Row& crossing) {
  std::vector<Match> start{
      {"rules", crossing["rules"]}, {"metric", crossing["metric"]}, {axes.main, crossing["from"]}};
  for (const std::string& key : axes.others) start.push_back({key, crossing[key]});
  const auto before = run.table("sweep_differences").find(start);
  if (!before) throw BadResults("crossings.csv names a cell that sweep_differences.csv does not hold");
  const std::string rest = axes.rest_of(crossing);
  return fmt::format("{} between {} {} and {}{}",
                     before->number("estimate") > 0 ? "from higher to lower" : "from lower to higher",
                     axes.main, crossing.text("from"), crossing.text("to"),
                     rest.empty() ? "" : " at " + rest);
}

void add_crossing_finding(std::vector<Finding>& findings, const Run& run, const Axes& axes,
                          const std::string& rules, const Metric& metric) {
  auto found = crossings(run, axes, metric.name);
  std::erase_if(found, [&](const Row& row) { return row.text("rules") != rules; });
  if (found.empty()) return;
  std::vector<std::string> told;
  for (std::size_t i = 0; i < std::min(found.size(), kMostCrossingsTold); ++i) {
    told.push_back(crossing_sentence(run, axes, found[i]));
  }
  if (found.size() > told.size()) told.push_back("in " + counted(found.size() - told.size(), "more place"));
  findings.push_back({fmt::format("{}: {} and {} change places as {} changes.", metric.label, rules,
                                  run.baseline(), axes.main),
                      fmt::format("Against {}, {} goes {}.", run.baseline(), rules, listed(told))});
}

}  // namespace

std::vector<Finding> sweep_findings(const Run& run) {
  if (run.table("sweep").empty()) return {};
  const Axes axes = axes_of(run.table("sweep"));
  std::vector<Finding> findings;
  for (const std::string& name : run.study_metrics()) {
    const Metric metric = run.metric(name);
    for (const std::string& rules : run.variants()) {
      findings.push_back(extent_finding(run, axes, rules, metric));
      add_crossing_finding(findings, run, axes, rules, metric);
    }
    auto cells = run.table("sweep").rows({{"metric", name}});
    std::erase_if(cells, [](const Row& row) { return !estimate_in(row).known(); });
    if (!run.variants().empty() || cells.empty()) continue;
    const auto [least, most] =
        std::ranges::minmax(cells, {}, [](const Row& row) { return row.number("estimate"); });
    findings.push_back(
        {fmt::format("{}: from {} at {} to {} at {}.", metric.label, phrase(estimate_in(least), metric.unit),
                     axes.cell_of(least), phrase(estimate_in(most), metric.unit), axes.cell_of(most))});
  }
  return findings;
}

Chart sweep_levels(const Run& run, const std::string& metric) {
  const Table& sweep = run.table("sweep");
  const Axes axes = axes_of(sweep);
  Chart chart{.x_title = axes.main,
              .value_title = run.metric(metric).label,
              .unit = run.metric(metric).unit,
              .view_title = axes.others_title(),
              .first_view = "modest"};
  for (const Row& row : sweep.rows({{"metric", metric}})) {
    chart.points.push_back(
        {axes.rest_of(row, true), row.text("rules"), row.text(axes.main), estimate_in(row)});
  }
  for (const Row& row : crossings(run, axes, metric)) {
    chart.spans.push_back({axes.rest_of(row, true), row.text("from"), row.text("to"),
                           fmt::format("{} crosses {}", row.text("rules"), run.baseline())});
  }
  return chart;
}

Chart sweep_differences(const Run& run, const std::string& metric) {
  const Axes axes = axes_of(run.table("sweep"));
  const bool map = !axes.others.empty();
  Chart chart{.kind = map ? ChartKind::heat : ChartKind::lines,
              .x_title = axes.main,
              .value_title = "Difference",
              .unit = run.metric(metric).unit.of_difference(),
              .series_title = map ? axes.others_title() : "",
              .view_title = "Rule set"};
  const bool views = map && run.variants().size() > 1;
  for (const Row& row : run.table("sweep_differences").rows({{"metric", metric}})) {
    chart.points.push_back({views ? row.text("rules") : "", map ? axes.rest_of(row, true) : row.text("rules"),
                            row.text(axes.main), estimate_in(row)});
  }
  return chart;
}

Section sweep_section(const Run& run) {
  if (run.table("sweep").empty()) return {};
  const Axes axes = axes_of(run.table("sweep"));
  std::vector<std::string> keys = axes.others;
  keys.insert(keys.begin(), axes.main);
  Section section{"sweep", "By " + listed(keys),
                  "The same expedition, played again for each setting. Bands are 95% intervals."};
  if (!run.table("crossings").empty())
    section.intro += " Grey marks a stretch in which two rule sets clearly change places.";

  std::vector<std::string> metrics = run.study_metrics();
  for (const char* name : {"death_rate", "lost", "party_wipe", "hp_left"}) {
    if (std::ranges::count(metrics, name) == 0) metrics.emplace_back(name);
  }
  for (const std::string& name : metrics) {
    const Metric metric = run.metric(name);
    section.add(charted("sweep-" + name, metric.label, metric.meaning, sweep_levels(run, name)));
  }
  const std::string variant = run.variants().size() == 1 ? run.variants().front() : "each rule set";
  for (const std::string& name : run.study_metrics()) {
    Figure figure = charted("sweep-difference-" + name,
                            fmt::format("{}: {} minus {}", run.metric(name).label, variant, run.baseline()),
                            axes.others.empty()
                                ? "No clear difference wherever the band covers 0."
                                : "A cell is coloured where its 95% interval excludes 0. By chance alone, "
                                  "up to 1 in 20 will be; trust patches, not single cells.",
                            sweep_differences(run, name));
    figure.wide = !axes.others.empty();
    section.add(std::move(figure));
  }
  return section;
}

}  // namespace respite::reports
