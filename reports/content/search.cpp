#include "reports/content/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

#include "reports/content/prose.hpp"

namespace respite::reports {
namespace {

constexpr std::string_view kFound = "found";
constexpr std::string_view kWritten = "as written";

/// The numbers of the goals that have this verdict under some condition.
std::vector<std::string> goals_with(const Table& goals, std::string_view option, const char* verdict) {
  return goals.where({{"option", option}, {"verdict", verdict}}).distinct("goal");
}

bool meets(const Table& goals, std::string_view option, const std::string& goal) {
  const auto rows = goals.rows({{"option", option}, {"goal", goal}});
  return std::ranges::all_of(rows, [](const Row& row) { return row.text("verdict") == "met"; });
}

/// "goal 2 is", "goals 1 and 3 are"
std::string goals_are(const std::vector<std::string>& goals) {
  return fmt::format(fmt::runtime(goals.size() == 1 ? "goal {} is" : "goals {} are"), listed(goals));
}

std::string figures_in(const Run& run, std::vector<Row> rows) {
  const std::size_t count = rows.size();
  std::vector<std::string> told;
  for (std::size_t i = 0; i < std::min(count, kMostNamed); ++i) {
    const std::string condition = rows[i].text("condition");
    told.push_back(phrase(estimate_in(rows[i]), unit_of_goal(run, rows[i])) +
                   (condition.empty() ? "" : " at ") + condition);
  }
  if (count > told.size()) told.push_back(fmt::format("{} more", count - told.size()));
  return listed(told);
}

std::string changes_made(const Run& run) {
  const Table& settings = run.table("search_settings");
  std::vector<std::string> changes;
  std::vector<std::string> outside;
  for (const Row& row : settings.rows({{"option", kFound}})) {
    const std::string setting = row.text("setting");
    const auto written = settings.find({{"option", kWritten}, {"setting", setting}});
    if (!written || written->text("value") == row.text("value")) continue;
    changes.push_back(fmt::format("{} from {} to {}", setting, written->text("value"), row.text("value")));
    if (!row.flag("in_file")) outside.push_back(setting);
  }
  if (changes.empty()) return "It changes nothing.";
  return fmt::format("It changes {}. The rule set is in tuned.toml{}.", listed(changes),
                     outside.empty() ? "" : ", which cannot hold the scenario's " + listed(outside));
}

Finding verdict(const Run& run) {
  const Table& goals = run.table("search");
  const auto missed = goals_with(goals, kFound, "missed");
  const auto unclear = goals_with(goals, kFound, "unclear");
  std::string claim = "The choice found meets every limit, on fresh seeds.";
  if (!missed.empty()) {
    claim = fmt::format("No choice was found that meets every goal: with the nearest, {} missed.",
                        goals_are(missed));
  } else if (!unclear.empty()) {
    claim = fmt::format("With the choice found, {} too close to call on fresh seeds.", goals_are(unclear));
  } else if (goals_with(goals, kFound, "met").empty()) {
    claim = "This is the best choice that was found.";
  }
  return {claim, changes_made(run)};
}

/// Of a wish, or of a limit that is not met. Each is told beside what it could be.
Finding of_goal(const Run& run, const std::string& goal) {
  const Table& goals = run.table("search");
  auto rows = goals.rows({{"option", kFound}, {"goal", goal}});
  std::erase_if(rows, [](const Row& row) { return row.text("verdict") == "met"; });
  Finding finding{fmt::format("Goal {}, \"{}\", comes to {}.", goal, rows.front().text("wording"),
                              figures_in(run, rows))};
  if (rows.front().text("verdict").empty()) {
    finding.evidence = fmt::format("As written it is {}.",
                                   figures_in(run, goals.rows({{"option", kWritten}, {"goal", goal}})));
    return finding;
  }
  std::vector<std::string> ways = goals.distinct("option");
  std::erase_if(ways, [&](const std::string& option) { return !meets(goals, option, goal); });
  finding.evidence = ways.empty() ? "None of the other choices that were checked clearly meets it."
                                  : fmt::format("It is met {}.", listed(ways));
  return finding;
}

}  // namespace

Unit unit_of_goal(const Run& run, const Row& goal) {
  const Unit unit = run.metric(goal.text("metric")).unit;
  return goal.text("measure") == "difference" ? unit.of_difference() : unit;
}

std::vector<Finding> search_findings(const Run& run) {
  const Table& goals = run.table("search");
  if (!goals.find({{"option", kFound}})) return {};
  std::vector<Finding> findings{verdict(run)};
  for (const std::string& goal : goals.distinct("goal")) {
    if (!meets(goals, kFound, goal)) findings.push_back(of_goal(run, goal));
  }
  return findings;
}

Figure goals_figure(const Run& run, const Table& goals) {
  Grid grid{.header = {"Goal"}};
  const std::vector<std::string> options = goals.distinct("option");
  std::string caption;
  for (const std::string& goal : goals.distinct("goal"))
    caption += fmt::format("{}: {}. ", goal, goals.find({{"goal", goal}})->text("wording"));
  for (const std::string& option : options) {
    grid.header.push_back(option);
    std::size_t line = 0;
    for (const Row& row : goals.rows({{"option", option}})) {
      if (line == grid.rows.size()) {
        const std::string condition = row.text("condition");
        grid.rows.emplace_back(options.size() + 1).front().text = fmt::format(
            "{}. {}", row.text("goal"), condition.empty() ? run.metric(row.text("metric")).label : condition);
      }
      Entry& entry = grid.rows[line++][grid.header.size() - 1] =
          entry_for(estimate_in(row), unit_of_goal(run, row));
      entry.clear = false;
      if (!row.text("verdict").empty()) entry.aside += " " + row.text("verdict");
    }
  }
  return {.id = "goals",
          .title = "The goals, on fresh seeds",
          .caption = caption + "A limit is met or missed only if the whole interval is on that side of it.",
          .grid = std::move(grid),
          .wide = true};
}

Section search_section(const Run& run) {
  if (run.table("search").empty()) return {};
  const Table& settings = run.table("search_settings");
  const std::vector<std::string> options = settings.distinct("option");
  Grid grid{.header = {"Setting"}};
  grid.header.insert(grid.header.end(), options.begin(), options.end());
  for (const std::string& setting : settings.distinct("setting")) {
    std::vector<Entry>& entries = grid.rows.emplace_back(1, Entry{setting});
    for (const std::string& option : options) {
      const auto row = settings.find({{"option", option}, {"setting", setting}});
      entries.push_back({row ? row->text("value") : ""});
    }
  }
  Section section{"search", "The search",
                  options.size() > 2 ? "To show the trade-off, each goal is also given up in turn." : ""};
  section.add({.id = "search-settings", .title = "The settings", .grid = std::move(grid), .wide = true});
  section.add(goals_figure(run, run.table("search")));
  return section;
}

}  // namespace respite::reports
