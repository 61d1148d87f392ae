#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "reports/content/comparison.hpp"
#include "reports/content/prose.hpp"

namespace respite::reports {
namespace {

constexpr std::size_t kMostKillers = 10;

std::vector<std::string> held(const Run& run, std::vector<std::string> metrics) {
  std::erase_if(metrics,
                [&](const auto& name) { return run.table("summary").rows({{"metric", name}}).empty(); });
  return metrics;
}

/// Bars for each rule set, over metrics that share a unit.
Chart levels_chart(const Run& run, const std::vector<std::string>& metrics, std::string value_title) {
  Chart chart{ChartKind::bars, "Measure", std::move(value_title), run.metric(metrics.front()).unit};
  for (const std::string& name : held(run, metrics)) {
    for (const std::string& rules : run.info().rules) {
      chart.points.push_back(
          {.series = rules, .x = run.metric(name).label, .estimate = run.level(rules, name)});
    }
  }
  return chart;
}

/// A bar for each rule set, for when there are too many to group.
Figure ranking(const Run& run, const std::string& name) {
  const Metric metric = run.metric(name);
  Chart chart{ChartKind::bars, "Rule set", metric.label, metric.unit};
  for (const std::string& rules : run.info().rules) {
    chart.points.push_back({.x = rules, .estimate = run.level(rules, name)});
  }
  std::erase_if(chart.points, [](const Point& point) { return !point.estimate.known(); });
  std::ranges::stable_sort(chart.points, std::greater(),
                           [](const Point& point) { return point.estimate.value; });
  return charted("ranking-" + name, metric.label, metric.meaning, std::move(chart));
}

/// The days that charts show: all of a short expedition, and of a long one every so many and the last.
class ShownDays {
 public:
  explicit ShownDays(const Run& run) : last_(run.table("by_day").distinct("day").size()) {
    const std::size_t most = std::max(kMostPoints / (run.variants().size() + 1), kLeastDays);
    step_ = std::max<std::size_t>((last_ + most - 1) / most, 1);
    // Rests often go by the week, and a step of whole weeks would show only one day of it.
    if (step_ % kWeek == 0) ++step_;
  }

  std::size_t last() const { return last_; }
  std::size_t step() const { return step_; }

  std::vector<Row> among(std::vector<Row> rows) const {
    std::erase_if(rows, [this](const Row& row) {
      const double day = row.number("day");
      return std::fmod(day - 1, step_) != 0 && day != static_cast<double>(last_);
    });
    return rows;
  }

 private:
  static constexpr std::size_t kMostPoints = 800;
  static constexpr std::size_t kLeastDays = 100;
  static constexpr std::size_t kWeek = 7;

  std::size_t last_;
  std::size_t step_ = 1;
};

void add_means_by_day(Chart& chart, const Run& run, const ShownDays& days, std::string_view metric,
                      const std::string& view) {
  for (const Row& row : days.among(run.table("by_day").rows({{"metric", metric}}))) {
    chart.points.push_back({view, row.text("rules"), row.text("day"), estimate_in(row)});
  }
}

void add_spread_by_day(Chart& chart, const Run& run, const ShownDays& days, std::string_view metric) {
  const Table& living = run.table("among_living");
  const auto quantile = [&](const char* name) {
    return days.among(living.rows({{"metric", metric}, {"quantile", name}}));
  };
  const auto medians = quantile("median");
  const auto lows = quantile("p10");
  const auto highs = quantile("p90");
  if (lows.size() != medians.size() || highs.size() != medians.size()) {
    throw BadResults("among_living.csv should have a p10, a median and a p90 row for each day");
  }
  for (std::size_t i = 0; i < medians.size(); ++i) {
    const Row& row = medians[i];
    chart.points.push_back({"The living: median, middle 80%",
                            row.text("rules"),
                            row.text("day"),
                            {row.number("estimate"), lows[i].number("estimate"), highs[i].number("estimate")},
                            phrase(row.number("share_alive"), kShare) + " alive"});
  }
}

Figure survival(const Run& run, const ShownDays& days) {
  Chart chart{ChartKind::lines, "Day", "Alive", kShare};
  chart.from_zero = false;  // Or the top few per cent, where it all happens, would be a sliver.
  add_means_by_day(chart, run, days, "death_rate", "");
  for (Point& point : chart.points) {
    const Estimate dead = point.estimate;
    point.estimate = {1 - dead.value, 1 - dead.high, 1 - dead.low};
  }
  return charted("survival", "Characters still alive", "After each night. Bands are 95% intervals.",
                 std::move(chart));
}

/// One topic of breakdown.csv, without the items that never happened.
Chart breakdown(const Run& run, std::string_view topic, Chart chart) {
  const auto rows = run.table("breakdown").rows({{"topic", topic}});
  std::map<std::string, double> events;
  for (const Row& row : rows) events[row.text("item")] += row.number("events");
  for (const Row& row : rows) {
    if (events[row.text("item")] == 0) continue;
    chart.points.push_back(
        {.series = row.text("rules"), .x = row.text("item"), .estimate = estimate_in(row)});
  }
  return chart;
}

Chart labelled(Chart chart) {
  using Name = std::pair<std::string_view, std::string_view>;
  constexpr Name kPlainNames[] = {{"cap_binding", "Wanted more hit dice than allowed"},
                                  {"exposures", "Met disease at night"},
                                  {"kit_lacking", "Had no healer's kit"},
                                  {"leftover_damage", "Damage past 0"},
                                  {"points_rolled", "Recovery points rolled"},
                                  {"points_spent", "Recovery points spent"},
                                  {"points_lost", "Recovery points lost"}};
  for (Point& point : chart.points) {
    const auto* const plain = std::ranges::find(kPlainNames, point.x, &Name::first);
    point.x = plain == std::end(kPlainNames) ? label_of(point.x) : std::string(plain->second);
  }
  return chart;
}

/// The `most` items with the largest totals, the largest first.
Chart largest_first(Chart chart, std::size_t most = SIZE_MAX) {
  std::map<std::string, double> totals;
  for (const Point& point : chart.points)
    totals[point.x] += point.estimate.known() ? point.estimate.value : 0;
  std::ranges::stable_sort(chart.points, {},
                           [&](const Point& point) { return std::pair(-totals[point.x], point.x); });
  std::size_t items = 0;
  for (std::size_t i = 0; i < chart.points.size(); ++i) {
    const bool next_item = i == 0 || chart.points[i].x != chart.points[i - 1].x;
    if (next_item && ++items > most) chart.points.resize(i);
  }
  return chart;
}

Figure who(const Run& run, const std::string& metric, std::string title) {
  Chart chart{ChartKind::bars, "Character", run.metric(metric).label, kShare};
  for (const Row& row : run.table("by_character").rows({{"metric", metric}})) {
    const std::string& name = row.text("character");
    std::vector<std::string> about;
    if (!row.text("class").empty() && label_of(row.text("class")) != label_of(name))
      about.push_back(row.text("class"));
    if (!row.text("rank").empty()) about.push_back(row.text("rank"));
    const std::string x =
        about.empty()
            ? name
            : fmt::format("{} ({})", name, about.size() == 1 ? about[0] : about[0] + ", " + about[1]);
    chart.points.push_back({.series = row.text("rules"), .x = x, .estimate = estimate_in(row)});
  }
  return charted("who-" + metric, std::move(title), "Each member of the party, with its rank in a fight.",
                 std::move(chart));
}

Figure deadliest_to_meet(const Run& run) {
  // With fewer, one bad fight would top the list.
  constexpr double kLeastMeetings = 100;
  Chart chart{ChartKind::bars, "Foe", "Deaths for each meeting"};
  for (const Row& row : run.table("monsters").rows({})) {
    if (row.number("meetings") >= kLeastMeetings)
      chart.points.push_back(
          {.series = row.text("rules"), .x = row.text("monster"), .estimate = estimate_in(row)});
  }
  return charted("meetings", "The deadliest foes to meet",
                 fmt::format("Among those met at least {} times; monsters.csv has all.", kLeastMeetings),
                 largest_first(std::move(chart), kMostKillers));
}

Figure death_spiral(const Run& run) {
  // A drop seen only a few times has an interval so wide that it would flatten the rest of the chart.
  constexpr double kWidestInterval = 0.35;
  Chart chart{ChartKind::lines, "Drop to 0 hit points (1st, 2nd, ...)", "Fatal", kShare};
  for (const Row& row : run.table("breakdown").rows({{"topic", "fatal_drop"}})) {
    const Estimate fatal = estimate_in(row);
    if (fatal.high - fatal.low > kWidestInterval) continue;
    chart.points.push_back({.series = row.text("rules"), .x = row.text("item"), .estimate = fatal});
  }
  const auto is_first_drop = [](const Point& point) { return point.x == "1"; };
  if (std::ranges::all_of(chart.points, is_first_drop)) return {};
  std::string caption =
      "The chance that a character's nth drop kills it; drops too rare to measure are left out. Later drops "
      "come in worse fights under any rules";
  caption +=
      run.variants().empty()
          ? "."
          : fmt::format(", so {} is the control: a spiral is a steeper climb than its own.", run.baseline());
  return charted("death-spiral", "The death spiral", std::move(caption), std::move(chart));
}

}  // namespace

std::vector<std::string> key_metrics(const Run& run) {
  // A count for each expedition falls when a party dies or leaves sooner, so it is shown only if there is no
  // fight.
  const char* const drops = held(run, {"drops_per_fight"}).empty() ? "drops" : "drops_per_fight";
  std::vector<std::string> metrics{"deaths_per_100_fights",
                                   "progress",
                                   "downtime_days",
                                   "death_rate",
                                   "deaths_in_wipes",
                                   "deaths_otherwise",
                                   "lost",
                                   "any_death",
                                   "party_wipe",
                                   "went_home",
                                   "completed",
                                   drops,
                                   "retreat_rate",
                                   "stalemate_rate",
                                   "hp_left",
                                   "hp_max_left",
                                   "hit_dice_left",
                                   "slots_left",
                                   "exhaustion",
                                   "never_whole"};
  std::ranges::copy(run.counters(), std::back_inserter(metrics));
  if (std::ranges::count(metrics, run.info().headline_metric) == 0)
    metrics.push_back(run.info().headline_metric);
  return held(run, std::move(metrics));
}

Grid metrics_by_rules(const Run& run, const std::vector<std::string>& metrics) {
  const auto variants = run.variants();
  Grid grid{.header = {"Measure"}};
  for (const std::string& rules : run.info().rules) grid.header.push_back(rules);
  for (const std::string& rules : variants) {
    grid.header.push_back(variants.size() == 1 ? "Difference"
                                               : fmt::format("{} minus {}", rules, run.baseline()));
  }
  for (const std::string& name : metrics) {
    const Metric metric = run.metric(name);
    auto& row = grid.rows.emplace_back(1, Entry{metric.heading()});
    for (const std::string& rules : run.info().rules)
      row.push_back(entry_for(run.level(rules, name), metric.unit));
    for (const std::string& rules : variants) {
      row.push_back(entry_for(run.difference(rules, name), metric.unit.of_difference()));
    }
  }
  return grid;
}

Grid rules_by_metrics(const Run& run, std::string_view table, const std::vector<std::string>& metrics) {
  const bool levels = table == "summary";
  Grid grid{.header = {levels ? "Rule set" : "Minus " + run.baseline()}};
  for (const std::string& rules : run.table(table).distinct("rules")) grid.rows.emplace_back(1, Entry{rules});
  for (const std::string& name : held(run, metrics)) {
    const Metric metric = run.metric(name);
    grid.header.push_back(metric.heading());
    for (auto& row : grid.rows) {
      row.push_back(entry_for(run.look_up(table, row.front().text, name),
                              levels ? metric.unit : metric.unit.of_difference()));
    }
  }
  return grid;
}

Section comparison_section(const Run& run) {
  Section section{"comparison", "At the end of the expedition"};
  if (run.table("summary").empty()) return section;
  const std::size_t count = run.info().rules.size();
  if (count > 1) {
    section.intro = fmt::format(
        "Every rule set met the same monsters, nights and dice. A difference is from {}, in "
        "percentage points (pt) for shares, and is in bold when its interval excludes 0.",
        run.baseline());
  }
  const auto add_table = [&](const char* id, const char* title, Grid grid, bool folded) {
    section.add({.id = id, .title = title, .grid = std::move(grid), .wide = true, .folded = folded});
  };
  if (count <= 2) {
    section.add(charted("losses", "Deaths and losses",
                        "Lost means dead, or alive with under half the hit point maximum.",
                        levels_chart(run, {"death_rate", "lost", "party_wipe"}, "Share")));
    section.add(charted("reserves", "What the party has left", "The dead count as 0.",
                        levels_chart(run, {"hp_left", "hp_max_left", "hit_dice_left", "slots_left"},
                                     "Share of the original")));
    add_table("key-figures", "Key figures", metrics_by_rules(run, key_metrics(run)), false);
  } else {
    const std::vector<std::string> metrics{
        "deaths_per_100_fights", "progress", "downtime_days", "death_rate", "lost", "party_wipe"};
    for (const char* metric : {"death_rate", "lost"}) section.add(ranking(run, metric));
    add_table("key-figures", "Key figures", rules_by_metrics(run, "summary", metrics), false);
    add_table("key-differences", "Differences", rules_by_metrics(run, "differences", metrics), false);
  }
  add_table("all-figures", "Every measure", metrics_by_rules(run, run.table("summary").distinct("metric")),
            true);
  add_table("without-exposure", "Differences without the risk of disease",
            rules_by_metrics(run, "without_exposure", {"death_rate", "lost"}), true);
  return section;
}

Section days_section(const Run& run) {
  Section section{"days", "Day by day"};
  const ShownDays days(run);
  if (days.last() < 2) return section;
  section.intro =
      "How the party stands after each night. Figures for the living flatter a rule that kills the weak, so "
      "read them beside the share alive. " +
      shares_alive(run);
  if (days.step() > 1) {
    section.intro += fmt::format(" One day in {} is shown; by_day.csv has them all.", days.step());
  }
  section.add(survival(run, days));

  Chart lost{ChartKind::lines, "Day", "Lost", kShare};
  add_means_by_day(lost, run, days, "lost", "");
  section.add(charted("lost-by-day", "Characters lost",
                      "Dead, or alive with under half the hit point maximum.", std::move(lost)));

  for (const std::string name : {"hp_left", "hp_max_left", "hit_dice_left", "slots_left"}) {
    const Metric metric = run.metric(name);
    Chart chart{
        .x_title = "Day", .value_title = "Share of the original", .unit = kShare, .view_title = "Showing"};
    add_spread_by_day(chart, run, days, name);
    add_means_by_day(chart, run, days, name, "Everyone, the dead as 0: mean, 95% interval");
    section.add(charted(name + "-by-day", metric.label, "", std::move(chart)));
  }
  for (const std::string& name : run.counters()) {
    const Metric metric = run.metric(name);
    Chart chart{ChartKind::lines, "Day", metric.label, metric.unit};
    add_means_by_day(chart, run, days, name, "");
    section.add(charted("counter-" + name + "-by-day", metric.label, metric.meaning + ".", std::move(chart)));
  }
  return section;
}

Section deaths_section(const Run& run) {
  Section section{"deaths", "Who dies, and of what"};
  const auto anyone = [&](const char* metric) {
    return std::ranges::any_of(run.info().rules,
                               [&](const auto& rules) { return run.level(rules, metric).value > 0; });
  };
  const bool deaths = anyone("deaths");
  if (deaths) section.add(who(run, "death_rate", "Who dies"));
  if (anyone("lost")) section.add(who(run, "lost", "Who is lost, dead or maimed"));
  if (!deaths) return section;
  section.add(
      charted("causes", "Cause of death",
              "Damage past 0 kills when one blow takes the whole hit point maximum, outright "
              "(massive damage) or by its scar. Defeat is being "
              "killed once nobody stands. Those who were raised count too.",
              labelled(largest_first(breakdown(
                  run, "cause_of_death", {ChartKind::bars, "Cause", "Deaths per character", kShare})))));
  Chart killers = breakdown(run, "killer", {ChartKind::bars, "Foe", "Deaths per character", kShare});
  std::erase_if(killers.points, [](const Point& point) { return point.x == "no monster"; });
  section.add(charted("killers", "The deadliest foes",
                      fmt::format("At most {} are shown; breakdown.csv has all.", kMostKillers),
                      largest_first(std::move(killers), kMostKillers)));
  section.add(death_spiral(run));
  section.add(deadliest_to_meet(run));
  return section;
}

Section healing_section(const Run& run) {
  Section section{"healing", "Rest and healing"};
  section.add(charted("healing", "Where the healing came from", "Over the whole expedition.",
                      labelled(largest_first(breakdown(
                          run, "healing", {ChartKind::bars, "Source", "Hit points per character"})))));
  section.add(charted(
      "quality", "How well the party slept", "Under the rule sets in which the quality of a rest counts.",
      labelled(breakdown(run, "quality", {ChartKind::bars, "Quality", "Long rests", kShare}))));
  section.add(charted(
      "clause-use", "How often each clause came into play", "A clause that never comes up cannot matter.",
      labelled(
          largest_first(breakdown(run, "clause_use", {ChartKind::bars, "Event", "Times per character"})))));
  return section;
}

Section recovery_section(const Run& run) {
  Section section{"recovery", "Progress and downtime"};
  section.add(charted("completed", "How far the party gets",
                      "Progress is the share of the scenario's fights that it won.",
                      levels_chart(run, {"progress", "completed", "went_home", "never_whole"}, "Share")));
  section.add(charted("downtime", "Downtime to be whole again",
                      "For the survivors, in parties that do get whole. " + shares_alive(run),
                      levels_chart(run, {"downtime_days", "downtime_median", "downtime_p90"}, "Downtime")));
  return section;
}

}  // namespace respite::reports
