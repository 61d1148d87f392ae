#include "reports/content/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <utility>
#include "reports/tiers.hpp"

namespace respite::reports {
namespace {

struct Measure {
  std::string_view metric;
  std::string_view heading;
};
constexpr std::array kMeasures{Measure{"deaths_per_100_fights", "Deaths in 100 fights"},
                               Measure{"death_rate", "Dead"}, Measure{"lost", "Dead or maimed"}};

/// The figures for some levels of play, by rule set and metric.
struct Tier {
  using Figures = std::map<std::pair<std::string, std::string>, Estimate>;

  std::string name;
  Figures levels;
  Figures differences;
};

Estimate figure_in(const Tier::Figures& figures, const std::string& rules, std::string_view metric) {
  const auto found = figures.find({rules, std::string(metric)});
  return found == figures.end() ? Estimate{} : found->second;
}

Tier as_played(const Run& run) {
  Tier tier{run.info().level.empty() ? "As played" : "Level " + run.info().level};
  for (const std::string& rules : run.info().rules) {
    for (const auto& [metric, heading] : kMeasures) {
      tier.levels[{rules, std::string(metric)}] = run.level(rules, metric);
      tier.differences[{rules, std::string(metric)}] = run.difference(rules, metric);
    }
  }
  return tier;
}

/// The cells that leave the sweep's other keys as the scenario has them, for the keys that have such cells.
std::vector<Match> as_written(const Table& sweep) {
  std::vector<Match> matches;
  for (const std::string& key : sweep.columns()) {
    if (key == "rules") break;
    if (key != "level" && sweep.find({{key, "as written"}})) matches.push_back({key, "as written"});
  }
  return matches;
}

/// Cells share their dice. The mean of their bounds is wide enough however much they do.
Tier::Figures means(const Table& table, std::vector<Match> matches, double least, double most) {
  Tier::Figures figures;
  matches.emplace_back();
  for (const auto& [metric, heading] : kMeasures) {
    matches.back() = {"metric", metric};
    std::map<std::string, std::vector<Estimate>> cells;
    for (const Row& row : table.rows(matches)) {
      const double level = Cell(row.text("level")).number().value_or(0);
      if (level >= least && level <= most) cells[row.text("rules")].push_back(estimate_in(row));
    }
    for (const auto& [rules, estimates] : cells) {
      Estimate sum{0, 0, 0};
      for (const Estimate& cell : estimates)
        sum = {sum.value + cell.value, sum.low + cell.low, sum.high + cell.high};
      const auto count = static_cast<double>(estimates.size());
      figures[{rules, std::string(metric)}] = {sum.value / count, sum.low / count, sum.high / count};
    }
  }
  return figures;
}

/// A sweep's own means know how much, unless the results are older than that table.
void sharpen(Tier& tier, const Table& summary, int number) {
  for (const Row& row : summary.rows({{"key", ""}})) {
    if (row.number("tier") != number) continue;
    (row.text("measure") == "level" ? tier.levels
                                    : tier.differences)[{row.text("rules"), row.text("metric")}] =
        estimate_in(row);
  }
}

std::vector<Tier> swept(const Run& run) {
  if (!has_tiers(run)) return {};
  const Table& sweep = run.table("sweep");
  const std::vector<Match> matches = as_written(sweep);
  std::vector<Tier> tiers;
  for (const LevelsOfTier& tier : kTiers) {
    std::vector<double> levels;
    for (const std::string& text : sweep.distinct("level")) {
      const double level = Cell(text).number().value_or(0);
      if (tier.holds(level)) levels.push_back(level);
    }
    if (levels.empty()) continue;
    const auto [least, most] = std::ranges::minmax(levels);
    tiers.push_back(
        {least == most ? fmt::format("Level {:g}", least) : fmt::format("Levels {:g}–{:g}", least, most),
         means(sweep, matches, least, most), means(run.table("sweep_differences"), matches, least, most)});
    sharpen(tiers.back(), run.table("sweep_summary"), tier.number);
  }
  return tiers;
}

std::string verdict_in(const Tier& tier, const std::string& rules) {
  return verdict_on([&](std::string_view metric) { return figure_in(tier.differences, rules, metric); });
}

/// A row for each tier, or for each rule set: its verdict, and the figures behind that.
Grid with_figures(const Run& run, const std::vector<Tier>& tiers) {
  const bool by_rules = run.variants().size() > 1;
  Grid grid{.header = {by_rules ? "Rule set" : "Party", "Verdict"}, .labels = 2};
  std::vector<std::string_view> metrics;
  for (const auto& [metric, heading] : kMeasures) {
    if (!figure_in(tiers.front().levels, run.baseline(), metric).known()) continue;
    metrics.push_back(metric);
    grid.header.emplace_back(heading);
  }
  for (const Tier& tier : tiers) {
    for (const std::string& rules : run.variants()) {
      auto& row = grid.rows.emplace_back(
          std::vector<Entry>{{by_rules ? rules : tier.name}, {verdict_in(tier, rules)}});
      for (const std::string_view metric : metrics) {
        const bool clear = figure_in(tier.differences, rules, metric).clear_sign() != 0;
        const auto [before, after] =
            side_by_side(figure_in(tier.levels, run.baseline(), metric),
                         figure_in(tier.levels, rules, metric), run.metric(metric).unit, clear);
        row.push_back({.text = fmt::format("{} → {}", before, after), .clear = clear});
      }
    }
  }
  return grid;
}

/// A row for each rule set, and a column for each tier.
Grid verdicts_only(const Run& run, const std::vector<Tier>& tiers) {
  Grid grid{.header = {"Rule set"}};
  for (const Tier& tier : tiers) grid.header.push_back(tier.name);
  for (const std::string& rules : run.variants()) {
    auto& row = grid.rows.emplace_back(1, Entry{rules});
    for (const Tier& tier : tiers) row.push_back({verdict_in(tier, rules)});
  }
  return grid;
}

Figure losses(const Run& run, const std::vector<Tier>& tiers) {
  const bool ranking = tiers.size() == 1 && run.variants().size() > 1;
  const bool with_dead = tiers.size() == 1 && !ranking;
  Chart chart{ChartKind::bars,
              ranking     ? "Rule set"
              : with_dead ? "Outcome"
                          : "Party",
              "Share of characters", kShare};
  for (const Tier& tier : tiers) {
    for (const auto& [metric, heading] : kMeasures) {
      if (metric != "lost" && !(with_dead && metric == "death_rate")) continue;
      const std::string item = with_dead ? std::string(heading) : tier.name;
      for (const std::string& rules : run.info().rules) {
        chart.points.push_back({.series = ranking ? "" : rules,
                                .x = ranking ? rules : item,
                                .estimate = figure_in(tier.levels, rules, metric)});
      }
    }
  }
  return charted("verdict", "Characters dead or maimed at the end",
                 "Maimed: left with under half the hit point maximum, or petrified.", std::move(chart));
}

}  // namespace

std::string verdict_on(const Differences& difference) {
  std::array<int, kMeasures.size()> signs{};
  std::ranges::transform(kMeasures, signs.begin(),
                         [&](const Measure& measure) { return difference(measure.metric).clear_sign(); });
  const auto [least, most] = std::ranges::minmax(signs);
  if (least == 0 && most == 0) return "no clear difference";
  if (least < 0 && most > 0) return "mixed";
  const bool by_deaths = signs[0] != 0 || signs[1] != 0;
  if (most > 0) return by_deaths ? "deadlier" : "harsher";
  return by_deaths ? "less deadly" : "gentler";
}

std::string verdict_on(const Run& run, const std::string& rules) {
  return verdict_on([&](std::string_view metric) { return run.difference(rules, metric); });
}

bool has_tiers(const Run& run) {
  const Table& sweep = run.table("sweep");
  return sweep.has("level") && sweep.distinct("level").size() > 1;
}

Section verdict_section(const Run& run) {
  std::vector<Tier> tiers = swept(run);
  const bool by_tier = !tiers.empty();
  if (!by_tier && run.table("summary").empty()) return {};
  if (!by_tier) tiers.push_back(as_played(run));

  Section section{"verdict", by_tier ? "The verdict for each tier" : "The verdict"};
  if (run.variants().size() > 1 && tiers.size() > 1) {
    section.intro = fmt::format("Each rule set is measured against {}.", run.baseline());
    section.add({.id = "verdicts", .grid = verdicts_only(run, tiers)});
  } else if (!run.variants().empty()) {
    section.intro = fmt::format("Figures go from {} to {}.", run.baseline(),
                                run.variants().size() == 1 ? run.variants().front() : "each rule set");
    section.add({.id = "verdicts", .grid = with_figures(run, tiers)});
  }
  if (by_tier) {
    const Table& sweep = run.table("sweep");
    const auto keys = std::ranges::find(sweep.columns(), "rules") - sweep.columns().begin();
    section.intro +=
        fmt::format("{}A tier is the mean of its levels{}.", section.intro.empty() ? "" : " ",
                    keys > std::ssize(as_written(sweep)) + 1 ? ", and of all else that was varied" : "");
  }
  const auto needs_a_word = [](const Entry& entry) {
    return entry.text == "harsher" || entry.text == "gentler";
  };
  if (!section.figures.empty() &&
      std::ranges::any_of(std::views::join(section.figures.front().grid.rows), needs_a_word))
    section.intro += " Harsher or gentler: clear only once the maimed are counted.";
  section.add(losses(run, tiers));
  return section;
}

}  // namespace respite::reports
