#include "reports/content/attrition.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <tuple>
#include <utility>

#include "reports/content/prose.hpp"

namespace respite::reports {
namespace {

/// Those who come to a rarer fight are few, and unlike the rest.
constexpr double kLeastReached = 0.05;
/// Fights or days that a chart draws, under all rule sets together.
constexpr std::size_t kMostTeeth = 400;
constexpr std::size_t kMostListed = 8;

/// What each is called in a chart, and how its metrics begin.
constexpr std::array kReserves{std::pair("Hit points", "hp"), std::pair("Hit point maximum", "hp_max"),
                               std::pair("Hit dice", "hit_dice"), std::pair("Spell slots", "slots")};

/// The rows of by_fight.csv for one fight under one rule set.
struct Fight {
  Row row;
  std::map<std::string_view, Estimate> figures;

  Estimate operator[](std::string_view metric) const {
    const auto found = figures.find(metric);
    return found == figures.end() ? Estimate{} : found->second;
  }
  bool is_rare() const { return (*this)["reached"].value < kLeastReached || !(*this)["deaths"].known(); }
  bool is_with_wanderers() const { return row.text("kind") == "wanderers"; }
  /// The same on each day of its stage.
  std::pair<std::string, std::string> step() const { return {row.text("stage"), row.text("fight")}; }
  /// "fight 2", "“The lair”"
  std::string name() const {
    const std::string fight = row.text("fight");
    if (is_with_wanderers()) return "the fight with " + fight;
    return Cell(fight).number() ? "fight " + fight : "“" + fight + "”";
  }
  std::string foes() const { return row.text("foes").empty() ? "" : " (" + row.text("foes") + ")"; }
  std::string in_full() const { return fmt::format("{} on day {}{}", name(), row.text("day"), foes()); }
};

std::vector<Fight> fights_in(const Run& run) {
  std::vector<Fight> fights;
  std::map<std::array<std::string_view, 3>, std::size_t> places;
  for (const Row& row : run.table("by_fight").rows()) {
    const auto [place, is_new] =
        places.try_emplace({row.view("rules"), row.view("day"), row.view("fight")}, fights.size());
    if (is_new) fights.push_back({row});
    fights[place->second].figures[row.view("metric")] = estimate_in(row);
  }
  return fights;
}

/// The one that the report is about: the first after the baseline.
const std::string& rules_in_question(const Run& run) {
  return run.info().rules[run.variants().empty() ? 0 : 1];
}

/// Under those rules, the deadliest first.
std::vector<Fight> by_deaths(const Run& run, std::vector<Fight> fights) {
  const std::string& rules = rules_in_question(run);
  std::erase_if(fights,
                [&](const Fight& fight) { return fight.row.text("rules") != rules || fight.is_rare(); });
  std::ranges::stable_sort(fights, std::greater(), [](const Fight& fight) { return fight["deaths"].value; });
  return fights;
}

Estimate under_baseline(const Run& run, const std::vector<Fight>& fights, const Fight& same,
                        std::string_view metric) {
  const auto found = std::ranges::find_if(fights, [&](const Fight& fight) {
    return fight.row.text("day") == same.row.text("day") && fight.row.text("rules") == run.baseline() &&
           fight.step() == same.step();
  });
  return found == fights.end() ? Estimate{} : (*found)[metric];
}

std::string what_it_costs(const Run& run, const std::vector<Fight>& fights, const Fight& worst,
                          std::string_view subject) {
  std::string text =
      fmt::format("{} kills {} of the characters who reach it", subject, phrase(worst["deaths"], kShare));
  if (const Estimate theirs = under_baseline(run, fights, worst, "deaths");
      !run.variants().empty() && theirs.known())
    text += fmt::format(", against {} under {}", phrase(theirs, kShare), run.baseline());
  text +=
      fmt::format(". They come to it with {} of their hit points.", word(worst["hp_before"], kShare).number);
  const auto may_be_worse = [&](const Fight& fight) {
    return fight.is_rare() && fight["deaths"].high >= worst["deaths"].low &&
           fight.row.text("rules") == worst.row.text("rules");
  };
  if (std::ranges::any_of(fights, may_be_worse))
    text +=
        fmt::format(" Fights that under {} of parties reach are left aside.", phrase(kLeastReached, kShare));
  return text;
}

std::string time_of(double day) { return fixed(day, 3); }

/// A day's fights are spaced evenly through its first four fifths.
void add_fights(Chart& chart, const std::vector<Fight>& fights) {
  std::map<std::string, std::map<std::string, std::size_t>> order;  // By day, and by fight.
  for (const Fight& fight : fights) {
    auto& of_day = order[fight.row.text("day")];
    of_day.try_emplace(fight.row.text("fight"), of_day.size());
  }
  for (const auto& [view, stem] : kReserves) {
    for (const Fight& fight : fights) {
      if (fight.is_rare()) continue;
      const auto& of_day = order[fight.row.text("day")];
      const double step = 0.4 / static_cast<double>(of_day.size());
      double time =
          fight.row.number("day") + 2 * step * static_cast<double>(of_day.at(fight.row.text("fight")));
      const std::string remark =
          fmt::format(" {}, which {} reach", fight.name(), word(fight["reached"], kShare).number);
      for (const char* when : {"before", "after"}) {
        chart.points.push_back({view, fight.row.text("rules"), time_of(std::exchange(time, time + step)),
                                fight[fmt::format("{}_{}", stem, when)], when + remark});
      }
    }
  }
}

void add_days(Chart& chart, const Run& run, std::size_t step) {
  for (const auto& [view, stem] : kReserves) {
    const std::size_t first = chart.points.size();
    for (const auto& [table, hour, remark] :
         {std::tuple("at_dusk", 16.0, "at dusk"), std::tuple("by_day", 24.0, "after the night")}) {
      for (const Row& row : run.table(table).rows({{"metric", fmt::format("{}_left", stem)}})) {
        if (std::fmod(row.number("day") - 1, step) == 0)
          chart.points.push_back(
              {view, row.text("rules"), time_of(row.number("day") + hour / 24), estimate_in(row), remark});
      }
    }
    std::stable_sort(chart.points.begin() + static_cast<std::ptrdiff_t>(first), chart.points.end(),
                     [](const Point& a, const Point& b) { return Cell(a.x).number() < Cell(b.x).number(); });
  }
}

// Fights and dusks are never mixed: one is among those who get there, and the other among everyone.
Figure sawtooth(const Run& run, std::vector<Fight> fights) {
  Chart chart{
      .x_title = "Day", .value_title = "Share of the original", .unit = kShare, .view_title = "Showing"};
  std::erase_if(fights, [](const Fight& fight) { return fight.is_with_wanderers(); });
  chart.from_zero = false;  // Or the teeth of an easy week would be too small to see.
  std::string caption;
  if (const auto common = fights.size() - std::ranges::count_if(fights, &Fight::is_rare);
      common > 0 && common <= kMostTeeth) {
    add_fights(chart, fights);
    caption = fmt::format(
        "Before and after each fight that at least {} of parties reach, among those that do; their dead "
        "count as 0. "
        "Wanderers are not drawn.",
        phrase(kLeastReached, kShare));
  } else {
    const std::size_t days = run.table("at_dusk").rows({{"metric", "hp_left"}}).size();
    if (days == 0) return {};
    // A step of whole weeks would show only one day of the week.
    std::size_t step = (days + kMostTeeth - 1) / kMostTeeth;
    step += step % 7 == 0 ? 1 : 0;
    add_days(chart, run, step);
    caption = fmt::format("At dusk and after the night{}; the dead count as 0.",
                          step > 1 ? fmt::format(", on one day in {}", step) : "");
  }
  Figure figure = charted("sawtooth", "What the party has in hand", std::move(caption), std::move(chart));
  figure.wide = true;
  return figure;
}

Figure deadliest(const Run& run, const std::vector<Fight>& fights) {
  Grid grid{.header = {"Fight", "Reach it", "Hit points brought", "Win", "Flee", "Characters killed"}};
  if (!run.variants().empty()) grid.header.push_back("Killed under " + run.baseline());
  for (const Fight& fight : by_deaths(run, fights)) {
    if (grid.rows.size() == kMostListed || fight["deaths"].value == 0) break;
    auto& row = grid.rows.emplace_back(
        1, Entry{fmt::format("Day {}, {}{}", fight.row.text("day"), fight.name(), fight.foes())});
    for (const char* metric : {"reached", "hp_before", "won", "fled", "deaths"})
      row.push_back(entry_for(fight[metric], kShare));
    if (!run.variants().empty())
      row.push_back(entry_for(under_baseline(run, fights, fight, "deaths"), kShare));
  }
  return {.id = "deadliest-fights",
          .title = "The fights that kill most under " + rules_in_question(run),
          .caption = fmt::format("Among the parties that reach each, if at least {} do. Where intervals "
                                 "overlap, the order may be luck. "
                                 "by_fight.csv has every fight.",
                                 phrase(kLeastReached, kShare)),
          .grid = std::move(grid),
          .wide = true};
}

Figure parts_played(const Run& run) {
  const Table& table = run.table("by_character");
  Chart chart{
      .kind = ChartKind::bars, .x_title = "Character", .value_title = "Hit points", .view_title = "Showing"};
  for (const char* metric : {"damage_dealt", "damage_taken", "healing_given"}) {
    for (const Row& row : table.rows({{"metric", metric}}))
      chart.points.push_back(
          {run.metric(metric).label, row.text("rules"), row.text("character"), estimate_in(row)});
  }
  return charted("parts", "Each character's part", "Over the whole expedition, so less where it ends early.",
                 std::move(chart));
}

Figure wear(const Run& run) {
  const Table& table = run.table("by_character");
  Chart chart{.kind = ChartKind::bars,
              .x_title = "Character",
              .value_title = "Share",
              .unit = kShare,
              .view_title = "Showing"};
  for (const std::string metric : {"fights_with_nothing_left", "fights_without_dice", "scars_among_living"}) {
    const std::vector<Row> rows = table.rows({{"metric", metric}});
    if (std::ranges::none_of(rows, [](const Row& row) { return row.number("estimate") > 0; })) continue;
    for (const Row& row : rows) {
      chart.points.push_back(
          {run.metric(metric).label, row.text("rules"), row.text("character"), estimate_in(row),
           metric.ends_with("living") ? phrase(row.number("share_alive"), kShare) + " alive" : ""});
    }
  }
  return charted("wear", "Who runs out",
                 "Nothing left is no spell slot, or for those who cast none, no use of a feature that rests "
                 "bring back, or "
                 "else no hit die. Scars are a share of the hit point maximum.",
                 std::move(chart));
}

}  // namespace

std::vector<Finding> attrition_findings(const Run& run) {
  const std::vector<Fight> fights = fights_in(run);
  std::vector<Fight> rivals = by_deaths(run, fights);
  if (rivals.empty()) return {};
  const Fight worst = rivals.front();
  const std::size_t cleared =
      std::erase_if(rivals, [&](const Fight& fight) { return fight["deaths"].high < worst["deaths"].low; });
  if (cleared == 0) return {};

  const std::string& rules = rules_in_question(run);
  if (std::ranges::all_of(rivals, [&](const Fight& fight) { return fight.step() == worst.step(); })) {
    const std::string which =
        rivals.size() == 1 ? worst.in_full() : worst.name() + worst.foes() + ", on one day or another";
    const std::string subject =
        rivals.size() == 1 ? "It" : fmt::format("On day {} it", worst.row.text("day"));
    return {{fmt::format("The deadliest fight under {} is {}.", rules, which),
             what_it_costs(run, fights, worst, subject)}};
  }
  if (rivals.size() > std::min(kMostNamed, cleared)) return {};
  std::vector<std::string> names;
  names.reserve(rivals.size());
  for (const Fight& fight : rivals) names.push_back(fight.in_full());
  return {{fmt::format("The deadliest fight under {} is one of {}.", rules, listed(names)),
           "The trials cannot say which. " + what_it_costs(run, fights, worst, "The first")}};
}

Section attrition_section(const Run& run) {
  Section section{"attrition", "Fight by fight"};
  if (run.table("at_dusk").empty()) return section;
  const std::vector<Fight> fights = fights_in(run);
  section.add(sawtooth(run, fights));
  section.add(deadliest(run, fights));
  if (fights.empty()) return section;
  section.add(parts_played(run));
  section.add(wear(run));
  return section;
}

}  // namespace respite::reports
