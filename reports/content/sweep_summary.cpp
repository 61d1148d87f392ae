// A sweep in few enough figures to read.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "reports/content/sweep.hpp"

namespace respite::reports {
namespace {

/// Of a longer axis, only the step from end to end is shown.
constexpr std::size_t kMostSteps = 7;

using Labeller = std::vector<std::string> (*)(const Row&);

/// A row for each different set of labels, and a column for each rule set and each difference.
Grid by_rules(const Run& run, const Metric& metric, const std::vector<Row>& rows,
              const std::vector<std::string>& header, Labeller labels_of) {
  Grid grid{.header = header, .labels = header.size()};
  std::map<std::pair<std::string, std::string>, std::size_t> columns;
  const bool pair = run.variants().size() <= 1;
  for (const Row& row : rows) {
    const bool is_level = row.text("measure") == "level";
    if (is_level && !pair && row.text("rules") != run.baseline()) continue;
    if (!columns.try_emplace({row.text("rules"), row.text("measure")}, grid.header.size()).second) continue;
    grid.header.push_back(is_level ? row.text("rules")
                          : pair   ? "Difference"
                                   : row.text("rules") + ", difference");
  }
  std::map<std::vector<std::string>, std::size_t> lines;
  for (const Row& row : rows) {
    const auto column = columns.find({row.text("rules"), row.text("measure")});
    if (column == columns.end()) continue;
    const auto [line, is_new] = lines.try_emplace(labels_of(row), grid.rows.size());
    if (is_new) grid.rows.emplace_back(grid.header.size());
    std::vector<Entry>& entries = grid.rows[line->second];
    for (std::size_t i = 0; i < grid.labels; ++i) entries[i].text = line->first[i];
    const bool is_level = row.text("measure") == "level" && row.text("from").empty();
    entries[column->second] =
        entry_for(estimate_in(row), is_level ? metric.unit : metric.unit.of_difference());
  }
  return grid;
}

std::string step_in(const Row& row) {
  return fmt::format("{} {} to {}", row.text("key"), row.text("from"), row.text("to"));
}

std::vector<Row> steps(const Run& run, const Metric& metric, bool by_tier) {
  const Table& summary = run.table("sweep_summary");
  std::map<std::string, std::vector<std::string>> values;
  std::vector<Row> rows = summary.rows({{"metric", metric.name}});
  std::erase_if(rows, [&](const Row& row) {
    const std::string key = row.text("key");
    if (row.text("from").empty() || row.text("tier").empty() == by_tier) return true;
    std::vector<std::string>& all = values[key];
    if (all.empty()) all = run.table("sweep").distinct(key);
    return all.size() > kMostSteps + 1 && (row.text("from") != all.front() || row.text("to") != all.back());
  });
  return rows;
}

}  // namespace

Grid sweep_crosstab(const Run& run, const std::string& metric) {
  const bool compares = !run.variants().empty();
  const Table& table = run.table(compares ? "sweep_differences" : "sweep");
  std::vector<std::string> keys(table.columns().begin(), std::ranges::find(table.columns(), "rules"));
  if (keys.size() < 3) return {};
  // The longest axis goes across, which leaves the fewest rows.
  const auto longest =
      std::ranges::max_element(keys, {}, [&](const std::string& key) { return table.distinct(key).size(); });
  const std::string across = std::move(*longest);
  keys.erase(longest);
  if (run.variants().size() > 1) keys.emplace_back("rules");

  Grid grid{.header = keys, .labels = keys.size()};
  std::map<std::string, std::size_t> columns;
  for (const std::string& value : table.distinct(across)) {
    columns[value] = grid.header.size();
    grid.header.push_back(columns.size() == 1 ? fmt::format("{} {}", across, value) : value);
  }
  const Unit unit = compares ? run.metric(metric).unit.of_difference() : run.metric(metric).unit;
  std::map<std::vector<std::string>, std::size_t> lines;
  for (const Row& row : table.rows({{"metric", metric}})) {
    std::vector<std::string> labels(keys.size());
    std::ranges::transform(keys, labels.begin(), [&](const std::string& key) { return row.text(key); });
    const auto [line, is_new] = lines.try_emplace(labels, grid.rows.size());
    if (is_new) grid.rows.emplace_back(grid.header.size());
    std::vector<Entry>& entries = grid.rows[line->second];
    for (std::size_t i = 0; i < labels.size(); ++i) entries[i].text = labels[i];
    entries[columns[row.text(across)]] = entry_for(estimate_in(row), unit);
  }
  return grid;
}

std::vector<Figure> sweep_summaries(const Run& run, const Metric& metric) {
  const auto figure = [&](const char* id, const char* title, Grid grid, bool folded) {
    return Figure{
        .id = fmt::format("sweep-{}-{}", id, metric.name),
        .title = fmt::format("{}, {}", metric.heading(), title),
        .caption = "Means over all else that was varied, or at \"as written\" where a key has that.",
        .grid = std::move(grid),
        .wide = true,
        .folded = folded};
  };
  auto tiers = run.table("sweep_summary").rows({{"metric", metric.name}, {"key", ""}});
  // Tiers of one cell each would only repeat the cells.
  if (std::ranges::all_of(tiers, [](const Row& row) { return row.number("cells") == 1; })) tiers.clear();
  return {figure("tiers", "by tier",
                 by_rules(run, metric, tiers, {"Levels"},
                          [](const Row& row) { return std::vector{row.text("levels")}; }),
                 false),
          figure("steps", "the change at each step",
                 by_rules(run, metric, steps(run, metric, false), {"Step"},
                          [](const Row& row) { return std::vector{step_in(row)}; }),
                 false),
          figure("tier-steps", "the change at each step in each tier",
                 by_rules(run, metric, steps(run, metric, true), {"Levels", "Step"},
                          [](const Row& row) { return std::vector{row.text("levels"), step_in(row)}; }),
                 true)};
}

}  // namespace respite::reports
