#include "sim/studies/sweep.hpp"
#include "sim/cli/commands.hpp"
#include "sim/cli/simulation.hpp"

namespace respite::cli {

Command sweep_command() {
  return {.name = "sweep",
          .summary = "Repeat the comparison over a grid of values",
          .description =
              "Runs the comparison for every combination of the varied values, sums them up by tier and "
              "step, and reports where a difference "
              "changes sign. After Ctrl-C or a kill, the same command picks up from the finished cells.",
          .operands = kScenarioOperand,
          .options = simulation_options(
              {{"vary", "KEY=VALUES",
                "Any key that --set takes, with a list (a,b,c) or a range (1..20, 0.5..2:0.25).", true},
               {"details", "",
                "Also write each cell's tables by character and by fight. Such a sweep does not resume."},
               trials_option("in each cell", studies::kDefaultCellTrials),
               metric_option("to show first")}),
          .examples = {{"respite sweep --vary level=1..20 --vary quality=poor,modest,wealthy",
                        "Where is the variant deadlier?"},
                       {"respite sweep --vary revised.dying.scar_per_failure=2..10:2",
                        "Try five values in a rule."}},
          .run = simulate};
}

}  // namespace respite::cli
