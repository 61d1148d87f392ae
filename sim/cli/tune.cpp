#include <fmt/core.h>

#include "sim/cli/commands.hpp"
#include "sim/cli/simulation.hpp"
#include "sim/studies/tune.hpp"

namespace respite::cli {

Command tune_command() {
  return {
      .name = "tune",
      .summary = "Find the value of a setting that meets a target",
      .description =
          "Finds the value at which a metric of the second rule set meets a target or, with none, matches "
          "that of "
          "the baseline as it is written. The value gets an interval, and is checked on fresh dice.",
      .operands = kScenarioOperand,
      .options = simulation_options(
          {{"vary", "KEY=LOW..HIGH",
            fmt::format(
                "The setting and its range; ends with no decimal point mean whole numbers. Default: {}.",
                studies::kDefaultRange)},
           metric_option("to bring to the target"),
           {"target", "VALUE", "What the metric should come to, such as 5% or 7. Default: the baseline's."},
           trials_option("at each value tried", studies::kDefaultTrials)}),
      .examples =
          {{"respite tune", "At what encounter budget does revised kill as often as standard?"},
           {"respite tune --vary revised.recovery_points.maximum=1..30 --metric downtime_days --target 7",
            "Which point cost makes the downtime a week?"}},
      .run = simulate};
}

}  // namespace respite::cli
