#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "reports/content/prose.hpp"
#include "reports/content/studies.hpp"

namespace respite::reports {
namespace {

constexpr const char* kGroups[] = {"resting", "dying"};

/// A clause's share; with no `group`, the sum that `clause` names.
Estimate share(const Run& run, std::string_view metric, std::string_view clause,
               std::string_view group = "") {
  const auto row = run.table("explain").find({{"metric", metric}, {"clause", clause}, {"group", group}});
  return row ? estimate_in(*row) : Estimate{};
}

std::vector<Row> clauses_by_size(const Run& run, std::string_view metric) {
  auto rows = run.table("explain").rows({{"metric", metric}});
  std::erase_if(rows, [](const Row& row) { return row.text("group").empty() || !estimate_in(row).known(); });
  std::ranges::stable_sort(rows, std::greater(),
                           [](const Row& row) { return std::abs(row.number("estimate")); });
  return rows;
}

/// The change in the rule's own words, where the results hold them.
std::string words_for(const Run& run, const std::string& clause) {
  for (const RuleChange& change : run.info().changes) {
    if (change.clause == clause && change.rules == run.variants().front()) return change.text;
  }
  return fmt::format("It is the clause “{}”.", clause_label(clause));
}

/// Results of release 0.1.0, or of a study cut short, shared out the difference in only some of the trials.
bool shares_the_run(const Run& run) {
  const Table& explain = run.table("explain");
  return !explain.has("trials") || explain.row(0).number("trials") == static_cast<double>(run.info().trials);
}

/// The run's own, so that one difference is never given as two figures.
Estimate whole_difference(const Run& run, std::string_view metric) {
  const Estimate whole = run.difference(run.variants().front(), metric);
  return whole.known() ? whole : share(run, metric, "total");
}

/// "That is 25 of the 31 points."
std::string part_of_whole(const Run& run, const Metric& metric, double part, const Estimate& total) {
  if (!shares_the_run(run)) {
    return std::abs(part) <= std::abs(total.value)
               ? fmt::format("That is about {:.0f}% of the difference.", 100 * part / total.value)
               : "That is more than the whole difference: other changes pull the other way.";
  }
  const Estimate shown = whole_difference(run, metric.name);
  const auto size = [&](double value) {
    Wording wording = word({std::abs(value), shown.low, shown.high}, metric.unit.of_difference());
    return wording.number.erase(0, wording.number.starts_with('+') ? 1 : 0);
  };
  const std::string unit = word(shown, metric.unit.of_difference()).unit;
  if (std::abs(part) <= std::abs(total.value) || size(part) == size(shown.value))
    return fmt::format("That is {} of the {}{}.", size(part), size(shown.value), unit);
  return fmt::format("That is {} against a net {}{}: other changes pull the other way.", size(part),
                     size(shown.value), unit);
}

Finding why(const Run& run, const Metric& metric, int sign) {
  const Estimate total = share(run, metric.name, "total");
  auto clauses = clauses_by_size(run, metric.name);
  std::erase_if(clauses, [](const Row& row) { return estimate_in(row).clear_sign() == 0; });
  const auto on_side = [&](int side) {
    return std::ranges::find(clauses, side, [](const Row& row) { return estimate_in(row).clear_sign(); });
  };
  if (sign == 0 && on_side(1) != clauses.end() && on_side(-1) != clauses.end()) {
    return {fmt::format("In {}, the changes pull in opposite directions.", metric.noun()),
            fmt::format("This gives {}: {} This gives {}: {}", metric.changed(1),
                        words_for(run, on_side(1)->text("clause")), metric.changed(-1),
                        words_for(run, on_side(-1)->text("clause")))};
  }
  if (sign == 0 && !clauses.empty()) {
    return {fmt::format("One change clearly gives {}, though the rule as a whole does not.",
                        metric.changed(estimate_in(clauses.front()).clear_sign())),
            words_for(run, clauses.front().text("clause"))};
  }
  const auto largest = on_side(sign);
  if (largest == clauses.end() || total.value * sign <= 0) {
    return {fmt::format("No one change clearly accounts for a difference in {}.", metric.noun()),
            "More trials would show smaller shares."};
  }
  const double part = largest->number("estimate");
  const std::string noun = metric.name == "lost" ? "characters dead or maimed" : metric.noun();
  return {
      part / total.value > 0.5
          ? fmt::format("Why: one change makes most of the difference in {}.", noun)
          : fmt::format("Why: several changes make the difference in {}, and this one most.", noun),
      fmt::format("{} {}", words_for(run, largest->text("clause")), part_of_whole(run, metric, part, total))};
}

Figure shares_figure(const Run& run, const Metric& metric) {
  Chart chart{ChartKind::bars, "Clause", "Share of the difference", metric.unit.of_difference(), "Kind"};
  const auto clauses = clauses_by_size(run, metric.name);
  for (const char* group : kGroups) {
    chart.points.push_back({"", "Sum", fmt::format("All of {}", group), share(run, metric.name, group)});
    for (const Row& row : clauses) {
      if (row.text("group") == group)
        chart.points.push_back({"", "One clause", clause_label(row.text("clause")), estimate_in(row)});
    }
  }
  if (shares_the_run(run))
    chart.points.push_back({"", "Sum", "Whole difference", whole_difference(run, metric.name)});
  return charted("explain-" + metric.name, metric.label + ": each clause's share", "", std::move(chart));
}

Figure alone_figure(const Run& run, const Metric& metric) {
  Chart chart{ChartKind::bars, "Clause", "What the clause adds", metric.unit.of_difference()};
  for (const Row& clause : clauses_by_size(run, metric.name)) {
    for (const Row& row :
         run.table("explain_alone").rows({{"metric", metric.name}, {"clause", clause.text("clause")}})) {
      chart.points.push_back({.series = row.text("mode") == "alone" ? "Alone" : "With all the others",
                              .x = clause_label(row.text("clause")),
                              .estimate = estimate_in(row)});
    }
  }

  return charted("explain-alone-" + metric.name, metric.label + ": alone, and left out",
                 "Alone: the effect of adopting only this clause. With all the others: what would be undone "
                 "by leaving it out.",
                 std::move(chart));
}

}  // namespace

std::string clause_label(const std::string& clause) {
  return clause == "exposure" ? "Risk of disease" : label_of(clause);
}

std::vector<Finding> explain_findings(const Run& run) {
  if (run.variants().empty()) return {};
  const auto sign = [&](const std::string& name) { return whole_difference(run, name).clear_sign(); };
  // Losses count the dead too, so they come first, unless only the difference in deaths is clear.
  auto names = run.study_metrics();
  if (sign(names.back()) != 0) std::ranges::reverse(names);
  std::vector<Finding> findings;
  for (const std::string& name : names) {
    if (share(run, name, "total").known()) findings.push_back(why(run, run.metric(name), sign(name)));
  }
  return findings;
}

Grid clause_shares(const Run& run) {
  if (run.table("explain").empty() || run.variants().empty()) return {};
  const auto metrics = run.study_metrics();
  Grid grid{.header = {"Share of the difference"}};
  for (const std::string& name : metrics) grid.header.push_back(run.metric(name).heading());
  const auto add = [&](const std::string& label, std::string_view clause, std::string_view group) {
    auto& row = grid.rows.emplace_back(1, Entry{label});
    for (const std::string& name : metrics) {
      row.push_back(entry_for(share(run, name, clause, group), run.metric(name).unit.of_difference()));
    }
  };
  for (const char* group : kGroups) {
    add(label_of(group), group, "");
    for (const Row& row : clauses_by_size(run, metrics.front())) {
      if (row.text("group") == group) add("  " + clause_label(row.text("clause")), row.text("clause"), group);
    }
  }
  if (!shares_the_run(run)) return grid;
  auto& total = grid.rows.emplace_back(1, Entry{"Total"});
  for (const std::string& name : metrics)
    total.push_back(entry_for(whole_difference(run, name), run.metric(name).unit.of_difference()));
  return grid;
}

Section explain_section(const Run& run) {
  Section section{"clauses", "Which clauses make the difference"};
  if (run.table("explain").empty() || run.variants().empty()) return section;
  section.intro = fmt::format(
      "The difference between {} and {}, shared out among the clauses in which they differ. {} A pale bar is "
      "no clear difference.",
      run.variants().front(), run.baseline(),
      shares_the_run(run)
          ? "The shares add up to the whole."
          : "The shares come from only some of the trials, so they add up to the whole only roughly.");
  for (const std::string& name : run.study_metrics()) section.add(shares_figure(run, run.metric(name)));
  for (const std::string& name : run.study_metrics()) section.add(alone_figure(run, run.metric(name)));
  return section;
}

}  // namespace respite::reports
