#include "reports/content/sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "reports/content/prose.hpp"

namespace respite::reports {
namespace {

constexpr std::size_t kMostVariantsTold = 2;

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

  std::string all() const {
    std::vector<std::string> keys = others;
    keys.insert(keys.begin(), main);
    return listed(keys);
  }

  std::string others_title() const { return others.size() == 1 ? others.front() : "Setting"; }
};

/// The columns before "rules".
std::vector<std::string> keys_of(const Table& table) {
  return {table.columns().begin(), std::ranges::find(table.columns(), "rules")};
}

/// The key with the most values goes along the bottom, numbers before names.
Axes axes_of(const Table& sweep) {
  auto keys = keys_of(sweep);
  if (keys.empty() || !sweep.has("rules"))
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

/// The cells in which `rules` is clearly on one side of the baseline: those that the heat map colours.
std::vector<Row> cells_on_side(const Run& run, const std::string& rules, const Metric& metric, int sign) {
  auto cells = run.table("sweep_differences").rows({{"rules", rules}, {"metric", metric.name}});
  std::erase_if(cells, [&](const Row& row) { return estimate_in(row).clear_sign() != sign; });
  return cells;
}

/// The values of the main key that these cells have, with runs of neighbours shortened: "1 to 4 and 7".
std::string values_in(const Run& run, const Axes& axes, const std::vector<Row>& cells) {
  std::set<std::string> present;
  for (const Row& row : cells) present.insert(row.text(axes.main));
  const auto is_present = [&](const std::string& value) { return present.contains(value); };
  const auto values = run.table("sweep").distinct(axes.main);
  std::vector<std::string> runs;
  for (auto first = std::ranges::find_if(values, is_present); first != values.end();) {
    const auto end = std::find_if_not(first, values.end(), is_present);
    runs.push_back(end - first == 1 ? *first : fmt::format("{} to {}", *first, *(end - 1)));
    first = std::find_if(end, values.end(), is_present);
  }
  constexpr std::size_t kMostRuns = 5;
  if (runs.size() > kMostRuns) {
    runs.resize(kMostRuns);
    runs.back() = "others";
  }
  return listed(runs);
}

/// The crossings along the main key.
std::vector<Row> crossings(const Run& run, const Axes& axes, const std::string& metric) {
  return run.table("crossings").rows({{"metric", metric}, {"key", axes.main}});
}

std::string crossings_sentence(const Run& run, const std::string& rules, const Metric& metric) {
  const Table& table = run.table("crossings");
  const auto found = table.rows({{"rules", rules}, {"metric", metric.name}});
  if (found.empty()) return "";
  const Axes fixed{.others = keys_of(table)};
  std::vector<std::string> told;
  for (std::size_t i = 0; i < std::min(found.size(), kMostNamed); ++i) {
    const Row& row = found[i];
    const std::string rest = fixed.rest_of(row);
    told.push_back(fmt::format("from {} {} to {}{}", row.text("key"), row.text("from"), row.text("to"),
                               rest.empty() ? "" : " (" + rest + ")"));
  }
  if (found.size() > told.size()) told.push_back("in " + counted(found.size() - told.size(), "more place"));
  return fmt::format(" The two change places somewhere {}.", listed(told));
}

Finding of_variant(const Run& run, const Axes& axes, const std::string& rules, const Metric& metric) {
  const std::string tried =
      counted(run.table("sweep").rows({{"rules", rules}, {"metric", metric.name}}).size(), "setting");
  std::vector<std::string> counts;
  std::string extremes;
  std::string doubts;
  for (const int sign : {1, -1}) {
    const auto side = cells_on_side(run, rules, metric, sign);
    if (side.empty()) continue;
    const Row largest =
        std::ranges::max(side, {}, [&](const Row& row) { return sign * row.number("estimate"); });
    counts.push_back(counts.empty() ? fmt::format("{} in {} of {}", metric.changed(sign), side.size(), tried)
                                    : fmt::format("the reverse in {}", side.size()));
    const auto doubtful =
        std::ranges::count_if(side, [](const Row& row) { return joint(row).clear_sign() == 0; });
    if (doubtful > 0)
      doubts += fmt::format("{}{} of the {} {}", doubts.empty() ? "" : " and ", doubtful, side.size(),
                            sign > 0 ? "above" : "below");
    extremes +=
        fmt::format("{}{} {} at {} {}: by as much as {}, at {}.", extremes.empty() ? "" : " ",
                    sign > 0 ? "Above" : "Below", run.baseline(), axes.main, values_in(run, axes, side),
                    phrase(estimate_in(largest), metric.unit.of_difference()), axes.cell_of(largest));
  }
  if (counts.empty()) {
    return {fmt::format("No clear difference in {} between {} and {} in {} of {}.", metric.noun(), rules,
                        run.baseline(), tried, axes.all()),
            "More trials would show smaller differences."};
  }
  if (!doubts.empty()) doubts = fmt::format(" Among so many settings, {} could be chance.", doubts);
  return {fmt::format("By {}, {} gives {}.", axes.all(), rules, listed(counts)),
          extremes + doubts + crossings_sentence(run, rules, metric)};
}

Finding of_variants(const Run& run, const Axes& axes, const Metric& metric) {
  std::vector<std::string> differing;
  for (const std::string& rules : run.variants()) {
    const std::size_t higher = cells_on_side(run, rules, metric, 1).size();
    const std::size_t lower = cells_on_side(run, rules, metric, -1).size();
    if (higher + lower > 0) differing.push_back(fmt::format("{} {} and {}", rules, higher, lower));
  }
  if (differing.empty()) {
    return {fmt::format("By {}, there is no clear difference in {} from {}.", axes.all(), metric.noun(),
                        run.baseline())};
  }
  return {
      fmt::format("By {}, a clear difference in {} from {} shows under {} of {}.", axes.all(), metric.noun(),
                  run.baseline(), differing.size(), counted(run.variants().size(), "rule set")),
      fmt::format("Settings in which it is higher and lower: {}.", fmt::join(differing, "; "))};
}

Finding of_baseline(const Run& run, const Axes& axes, const Metric& metric) {
  const auto cells = run.table("sweep").rows({{"metric", metric.name}});

  const auto [least, most] =
      std::ranges::minmax(cells, {}, [](const Row& row) { return row.number("estimate"); });
  return {fmt::format("{} under {}: from {} at {} to {} at {}.", metric.label, run.baseline(),
                      phrase(estimate_in(least), metric.unit), axes.cell_of(least),
                      phrase(estimate_in(most), metric.unit), axes.cell_of(most))};
}

}  // namespace

std::vector<Finding> sweep_findings(const Run& run) {
  if (run.table("sweep").empty()) return {};
  const Axes axes = axes_of(run.table("sweep"));
  std::vector<Finding> findings;
  const auto variants = run.variants();
  for (const std::string& name : run.study_metrics()) {
    const Metric metric = run.metric(name);
    if (!run.table("sweep").find({{"metric", name}})) continue;
    if (variants.empty()) {
      findings.push_back(of_baseline(run, axes, metric));
    } else if (variants.size() > kMostVariantsTold) {
      findings.push_back(of_variants(run, axes, metric));
    } else {
      for (const std::string& rules : variants) findings.push_back(of_variant(run, axes, rules, metric));
    }
  }
  return findings;
}

Chart sweep_levels(const Run& run, const std::string& metric) {
  const Table& sweep = run.table("sweep");
  const Axes axes = axes_of(sweep);
  Chart chart{.x_title = axes.main,
              .value_title = run.metric(metric).label,
              .unit = run.metric(metric).unit,
              .view_title = axes.others_title()};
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
  Section section{
      "sweep", "By " + axes.all(),
      fmt::format("The same expedition, played {} times for each setting. Bands are 95% intervals.",
                  run.table("sweep").row(0).text("trials"))};
  if (!run.table("summary").empty())
    section.intro += " That is fewer trials than above, so the same setting's figures are rougher here.";

  std::vector<std::string> metrics = run.study_metrics();
  for (const char* name : {"death_rate", "lost", "party_wipe", "hp_left"}) {
    if (std::ranges::count(metrics, name) == 0) metrics.emplace_back(name);
  }
  for (const std::string& name : metrics) {
    const Metric metric = run.metric(name);
    section.add(charted("sweep-" + name, metric.label, metric.meaning, sweep_levels(run, name)));
  }
  if (std::ranges::any_of(section.figures,
                          [](const Figure& figure) { return !figure.chart->spans.empty(); })) {
    section.intro += " A grey stretch is where two rule sets clearly change places.";
  }
  const std::string variant = run.variants().size() == 1 ? run.variants().front() : "each rule set";
  for (const std::string& name : run.study_metrics()) {
    Figure figure =
        charted("sweep-difference-" + name,
                fmt::format("{}: {} minus {}", run.metric(name).label, variant, run.baseline()),
                axes.others.empty()
                    ? "No clear difference wherever the band covers 0."
                    : "Red is higher and blue lower. A cell is coloured where its own 95% interval excludes "
                      "0. Up to 1 in 20 will by chance, often side by side, since cells share their dice.",
                sweep_differences(run, name));
    figure.wide = !axes.others.empty();
    if (axes.others.size() > 1 && !run.variants().empty()) figure.grid = sweep_crosstab(run, name);
    section.add(std::move(figure));
  }
  for (const std::string& name : run.study_metrics()) {
    for (Figure& figure : sweep_summaries(run, run.metric(name))) section.add(std::move(figure));
  }
  return section;
}

}  // namespace respite::reports
