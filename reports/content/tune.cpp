#include <fmt/core.h>

#include <algorithm>

#include "reports/content/studies.hpp"

namespace respite::reports {
namespace {

bool aims_at_difference(const Row& answer) { return answer.text("measure") == "difference"; }

Unit unit_of(const Run& run, const Row& answer) {
  const Unit unit = run.metric(answer.text("metric")).unit;
  return aims_at_difference(answer) ? unit.of_difference() : unit;
}

std::string goal_of(const Run& run, const Row& answer) {
  const double target = answer.number("target");
  if (!aims_at_difference(answer)) return "reaches " + phrase(target, unit_of(run, answer));
  if (target == 0) return "matches " + run.baseline() + " as it is written";
  return fmt::format("differs from {} by {}", run.baseline(), phrase(target, unit_of(run, answer)));
}

}  // namespace

std::vector<Finding> tune_findings(const Run& run) {
  if (run.table("tune").empty()) return {};
  const Row answer = run.table("tune").row(0);
  const Unit unit = unit_of(run, answer);
  const std::string noun = run.metric(answer.text("metric")).noun();
  const std::string& rules = run.info().rules[run.variants().empty() ? 0 : 1];
  if (answer.flag("found")) {
    const Estimate check = estimate_in(answer, "check");
    return {{fmt::format("For {}, at {} = {}, {} {}.", noun, answer.text("setting"),
                         phrase(estimate_in(answer), {}), rules, goal_of(run, answer)),
             fmt::format("Fresh seeds at that value give {}{}, which {} the target.",
                         unit.difference ? "a difference of " : "", phrase(check, unit),
                         answer.flag("confirmed") ? "agrees with" : "misses")}};
  }
  Finding finding{fmt::format("For {}, no value of {} was found in the range at which {} {}.", noun,
                              answer.text("setting"), rules, goal_of(run, answer))};
  const auto points = run.table("tune_points").rows();
  if (!points.empty()) {
    finding.evidence = fmt::format("It goes from {} at {} to {} at {}.",
                                   phrase(estimate_in(points.front()), unit), points.front().text("value"),
                                   phrase(estimate_in(points.back()), unit), points.back().text("value"));
  }
  return {finding};
}

Section tune_section(const Run& run) {
  if (run.table("tune").empty()) return {};
  const Row answer = run.table("tune").row(0);
  const std::string label = run.metric(answer.text("metric")).label;
  Chart chart{ChartKind::fit, answer.text("setting"),
              aims_at_difference(answer) ? "Difference from " + run.baseline() : label, unit_of(run, answer)};
  chart.reference = answer.number("target");
  chart.reference_label = "target";
  for (const Row& row : run.table("tune_points").rows()) {
    chart.points.push_back({.series = "Measured", .x = row.text("value"), .estimate = estimate_in(row)});
    chart.points.push_back({.series = "Fitted", .x = row.text("value"), .estimate = {row.number("fitted")}});
  }
  std::string caption = "Points are runs, with 95% intervals; the curve is fitted to those near the target.";
  if (answer.flag("found")) {
    chart.spans.push_back({"", answer.text("low"), answer.text("high"), "95% interval of the answer"});
    caption += " Grey marks where it meets the target.";
  }
  Section section{"tune", "Tuning " + answer.text("setting")};
  Figure figure = charted("tune", label, std::move(caption), std::move(chart));
  figure.wide = true;
  section.add(std::move(figure));
  return section;
}

}  // namespace respite::reports
