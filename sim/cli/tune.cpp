#include <fmt/core.h>

#include "sim/cli/commands.hpp"
#include "sim/cli/simulation.hpp"
#include "sim/studies/search.hpp"

namespace respite::cli {

Command tune_command() {
  return {
      .name = "tune",
      .summary = "Find the settings that meet some goals",
      .description =
          "With --goal, searches any number of settings of the second rule set, checks the best on fresh "
          "dice, "
          "and writes it as tuned.toml. With --players, searches the party's policy and tactics under each "
          "rule set. With neither, finds the value of one setting at which a metric meets a target.",
      .operands = kScenarioOperand,
      .options = simulation_options(
          {{"vary", "KEY=VALUES",
            "A setting and its range (0..10; 0.0..1.0 for fractions) or, with goals, a list. Default: "
            "encounters.scale, from 0.5 to 1.5 times the scenario's.",
            true},
           {"goal", "WORDS",
            R"(Such as "lost at most 5%", "progress within 2% of standard at levels 3 and 7", "widest gap in )"
            R"(progress between quality poor and wealthy" or "least change". The first counts most.)",
            true},
           {"players", "", "Find the play that suits each rule set best, and compare them under that."},
           metric_option("to bring to the target"),
           {"target", "VALUE", "What the metric should come to, such as 5% or 7. Default: the baseline's."},
           trials_option(
               fmt::format("at each value tried; for a search, in its check ({}, or {} with --players)",
                           studies::kDefaultSearchTrials, studies::kDefaultPlayersTrials),
               studies::kDefaultTrials)}),
      .examples =
          {{"respite tune", "At what encounter budget does revised kill as often as standard?"},
           {"respite tune --vary revised.recovery_points.maximum=1..30 --metric downtime_days --target 7",
            "Which point cost makes the downtime a week?"},
           {R"(respite tune --vary revised.dying.scar_per_failure=0..10 --goal "lost at most 18%")",
            "What is the least change that loses no more than that?"},
           {"respite tune --players", "Would players get round the rule?"}},
      .run = simulate};
}

}  // namespace respite::cli
