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

std::string first_cut(const Estimate& resting, const Estimate& dying) {
  if (resting.clear_sign() * dying.clear_sign() < 0)
    return "the resting and dying clauses pull in opposite directions";
  if (resting.clear_sign() == 0 && dying.clear_sign() == 0)
    return "no clear difference comes from resting or from dying";
  if (resting.clear_sign() != dying.clear_sign()) {
    return fmt::format("only the {} clauses make a clear difference",
                       resting.clear_sign() != 0 ? "resting" : "dying");
  }
  // One is said to matter more only when their intervals do not overlap.
  if (resting.low <= dying.high && dying.low <= resting.high)
    return "both the resting and the dying clauses matter";
  return std::abs(resting.value) > std::abs(dying.value)
             ? "the resting clauses matter more than the dying clauses"
             : "the dying clauses matter more than the resting clauses";
}

Figure shares_figure(const Run& run, const Metric& metric) {
  Chart chart{ChartKind::bars, "Clause", "Share of the difference", metric.unit.of_difference(), "Kind"};
  const auto clauses = clauses_by_size(run, metric.name);
  for (const char* group : kGroups) {
    chart.points.push_back({"", "Sum", fmt::format("All of {}", group), share(run, metric.name, group)});
    for (const Row& row : clauses) {
      if (row.text("group") == group)
        chart.points.push_back({"", "One clause", row.text("clause"), estimate_in(row)});
    }
  }
  chart.points.push_back({"", "Sum", "Whole difference", share(run, metric.name, "total")});
  return charted("explain-" + metric.name, metric.label + ": each clause's share", "", std::move(chart));
}

Figure alone_figure(const Run& run, const Metric& metric) {
  Chart chart{ChartKind::bars, "Clause", "What the clause adds", metric.unit.of_difference()};
  for (const Row& clause : clauses_by_size(run, metric.name)) {
    for (const Row& row :
         run.table("explain_alone").rows({{"metric", metric.name}, {"clause", clause.text("clause")}})) {
      chart.points.push_back({.series = row.text("mode") == "alone" ? "Alone" : "With all the others",
                              .x = row.text("clause"),
                              .estimate = estimate_in(row)});
    }
  }

  return charted("explain-alone-" + metric.name, metric.label + ": alone, and left out",
                 "Alone: the effect of adopting only this clause. With all the others: what would be undone "
                 "by leaving it out.",
                 std::move(chart));
}

}  // namespace

std::vector<Finding> explain_findings(const Run& run) {
  std::vector<Finding> findings;
  for (const std::string& name : run.study_metrics()) {
    const Estimate total = share(run, name, "total");
    if (!total.known()) continue;
    const Metric metric = run.metric(name);
    const Unit unit = metric.unit.of_difference();
    const Estimate resting = share(run, name, "resting");
    const Estimate dying = share(run, name, "dying");
    Finding finding{fmt::format("For {}, {}.", metric.noun(), first_cut(resting, dying)),
                    fmt::format("Of a difference of {}, resting gives {} and dying {}.", phrase(total, unit),
                                phrase(resting, unit), phrase(dying, unit))};
    const auto clauses = clauses_by_size(run, name);
    if (!clauses.empty() && estimate_in(clauses.front()).clear_sign() != 0) {
      finding.evidence +=
          fmt::format(" The largest share measured is that of {}, {}.", clauses.front().text("clause"),
                      phrase(estimate_in(clauses.front()), unit));
    }
    findings.push_back(std::move(finding));
  }
  return findings;
}

Grid clause_shares(const Run& run) {
  if (run.table("explain").empty()) return {};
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
      if (row.text("group") == group) add("  " + row.text("clause"), row.text("clause"), group);
    }
  }
  add("Total", "total", "");
  return grid;
}

Section explain_section(const Run& run) {
  Section section{"clauses", "Which clauses make the difference"};
  if (run.table("explain").empty() || run.variants().empty()) return section;
  section.intro = fmt::format(
      "The difference between {} and {}, shared out among the clauses in which they differ. The "
      "shares add up to the whole. A pale bar is no clear difference.",
      run.variants().front(), run.baseline());
  for (const std::string& name : run.study_metrics()) section.add(shares_figure(run, run.metric(name)));
  for (const std::string& name : run.study_metrics()) section.add(alone_figure(run, run.metric(name)));
  return section;
}

}  // namespace respite::reports
