#include <fmt/core.h>

#include <algorithm>

#include "reports/content/search.hpp"
#include "reports/content/studies.hpp"

namespace respite::reports {
namespace {

bool aims_at_difference(const Row& answer) { return answer.text("measure") == "difference"; }

std::string goal_of(const Run& run, const Row& answer) {
  const double target = answer.number("target");
  if (!aims_at_difference(answer)) return "reaches " + phrase(target, unit_of_goal(run, answer));
  if (target == 0) return "matches " + run.baseline() + " as it is written";
  return fmt::format("differs from {} by {}", run.baseline(), phrase(target, unit_of_goal(run, answer)));
}

/// Older results do not say.
std::string as_written(const Run& run, const Row& answer) {
  if (!run.table("tune").has("written") || answer.text("written").empty()) return "";
  const std::string written = answer.text("written");
  const double scale = answer.text("setting") == "encounters.scale" ? Cell(written).number().value_or(1) : 1;
  return fmt::format(" As written the setting is {}{}.", written,
                     scale == 1 ? ""
                                : fmt::format(", so this is {} of the scenario's own scale",
                                              phrase(answer.number("estimate") / scale, kShare)));
}

}  // namespace

std::vector<Finding> tune_findings(const Run& run) {
  if (run.table("tune").empty())
    return run.table("search").empty() ? players_findings(run) : search_findings(run);
  const Row answer = run.table("tune").row(0);
  const Unit unit = unit_of_goal(run, answer);
  const std::string noun = run.metric(answer.text("metric")).noun();
  const std::string& rules = run.info().rules[run.variants().empty() ? 0 : 1];
  if (answer.flag("found")) {
    const std::string value = fmt::format("{} = {}", answer.text("setting"), phrase(estimate_in(answer), {}));
    const std::string check =
        fmt::format("Fresh seeds at that value give {}{}", unit.difference ? "a difference of " : "",
                    phrase(estimate_in(answer, "check"), unit));
    if (answer.flag("confirmed")) {
      return {{fmt::format("For {}, at {}, {} {}.", noun, value, rules, goal_of(run, answer)),
               fmt::format("{}, which agrees with the target.{}", check, as_written(run, answer))}};
    }
    return {{fmt::format("For {}, no value was confirmed at which {} {}: the nearest, {}, misses the target.",
                         noun, rules, goal_of(run, answer), value),
             fmt::format("{}. The figure may move in steps, with none on the target.{}", check,
                         as_written(run, answer))}};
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
  if (run.table("tune").empty())
    return run.table("search").empty() ? players_section(run) : search_section(run);
  const Row answer = run.table("tune").row(0);
  const std::string label = run.metric(answer.text("metric")).label;
  Chart chart{ChartKind::fit, answer.text("setting"),
              aims_at_difference(answer) ? "Difference from " + run.baseline() : label,
              unit_of_goal(run, answer)};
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
