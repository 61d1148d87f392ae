#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

#include "reports/content/prose.hpp"
#include "reports/content/search.hpp"

namespace respite::reports {
namespace {

/// Those that the play was chosen for, and the usual ones.
std::vector<std::string> metrics_shown(const Run& run) {
  std::vector<std::string> names{"lost", "deaths_per_100_fights", "progress"};
  const std::vector<std::string> sought = run.table("players_goals").distinct("metric");
  std::erase_if(names, [&](const std::string& name) { return std::ranges::count(sought, name) > 0; });
  // The last goal is the wish, if there is one, and so it leads.
  names.insert(names.begin(), sought.rbegin(), sought.rend());
  std::erase_if(names,
                [&](const std::string& name) { return !run.table("players").find({{"metric", name}}); });
  return names;
}

Estimate look_up(const Table& table, const std::string& rules, const std::string& metric, const char* play) {
  const auto row = table.find({{"rules", rules}, {"metric", metric}, {"play", play}});
  return row ? estimate_in(*row) : Estimate{};
}

Finding of_difference(const Run& run, const std::string& rules, const Metric& metric) {
  const Table& table = run.table("players_differences");
  const Estimate written = look_up(table, rules, metric.name, "as written");
  const Estimate best = look_up(table, rules, metric.name, "best");
  const Estimate change = look_up(table, rules, metric.name, "change");
  std::string claim = fmt::format("there is no clear difference in {} between {} and {}", metric.noun(),
                                  rules, run.baseline());
  if (best.clear_sign() != 0) {
    claim =
        fmt::format("{} {}gives {} than {}", rules, best.clear_sign() == written.clear_sign() ? "still " : "",
                    metric.changed(best.clear_sign()), run.baseline());
  }
  const Unit unit = metric.unit.of_difference();
  return {fmt::format("With each rule set played as best suits it, {}.", claim),
          fmt::format("The difference is {}, against {} with the scenario's own play: {}, {}.",
                      phrase(best, unit), phrase(written, unit),
                      change.clear_sign() == 0 ? "no clear change" : "a clear change", phrase(change, unit))};
}

Finding of_play(const Run& run, const std::string& rules, const Metric& metric) {
  const auto changed =
      std::ranges::count_if(run.table("players_settings").rows({{"rules", rules}}),
                            [](const Row& row) { return row.text("value") != row.text("written"); });
  if (changed == 0)
    return {fmt::format("Under {}, no better play was found than the scenario's own.", rules)};
  const Table& levels = run.table("players");
  const bool missed = run.table("players_goals").find({{"option", rules}, {"verdict", "missed"}}).has_value();
  return {fmt::format("Under {}, the best play found changes {}{}.", rules, counted(changed, "habit"),
                      missed ? ", and misses a goal" : ""),
          fmt::format("{}: from {} to {}.", metric.label,
                      phrase(look_up(levels, rules, metric.name, "as written"), metric.unit),
                      phrase(look_up(levels, rules, metric.name, "best"), metric.unit))};
}

Grid habits(const Run& run) {
  const Table& settings = run.table("players_settings");
  Grid grid{.header = {"Setting", "as written"}};
  grid.header.insert(grid.header.end(), run.info().rules.begin(), run.info().rules.end());
  for (const Row& first : settings.rows({{"rules", run.baseline()}})) {
    std::vector<Entry> entries{{first.text("setting")}, {first.text("written")}};
    bool changed = false;
    for (const std::string& rules : run.info().rules) {
      const auto row = settings.find({{"rules", rules}, {"setting", first.text("setting")}});
      entries.push_back({row ? row->text("value") : ""});
      changed = changed || entries.back().text != first.text("written");
    }
    if (changed) grid.rows.push_back(std::move(entries));
  }
  return grid;
}

Grid outcomes(const Run& run) {
  Grid grid{.header = {"", "", "as written", "best play"}, .labels = 2};
  for (const std::string& name : metrics_shown(run)) {
    const Metric metric = run.metric(name);
    const auto add = [&](const char* table, const std::string& rules, std::string label, const Unit& unit) {
      grid.rows.push_back({{label == run.baseline() ? metric.heading() : ""},
                           {std::move(label)},
                           entry_for(look_up(run.table(table), rules, name, "as written"), unit),
                           entry_for(look_up(run.table(table), rules, name, "best"), unit)});
    };
    for (const std::string& rules : run.info().rules) {
      add("players", rules, rules, metric.unit);
      if (rules != run.baseline())
        add("players_differences", rules, "difference", metric.unit.of_difference());
    }
  }
  return grid;
}

}  // namespace

std::vector<Finding> players_findings(const Run& run) {
  const std::vector<std::string> metrics = metrics_shown(run);
  if (metrics.empty()) return {};
  const Metric metric = run.metric(metrics.front());
  std::vector<Finding> findings;
  for (const std::string& rules : run.variants()) findings.push_back(of_difference(run, rules, metric));
  for (const std::string& rules : run.info().rules) findings.push_back(of_play(run, rules, metric));
  return findings;
}

Section players_section(const Run& run) {
  if (run.table("players").empty()) return {};
  Section section{"players", "Would players get round it?",
                  "The policy and tactics were chosen for each rule set, and then played on fresh seeds."};
  section.add({.id = "players", .title = "As written, and at best", .grid = outcomes(run), .wide = true});
  section.add(
      {.id = "players-settings", .title = "What the best play changes", .grid = habits(run), .wide = true});
  section.add(goals_figure(run, run.table("players_goals")));
  return section;
}

}  // namespace respite::reports
