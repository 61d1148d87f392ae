#include <fmt/core.h>

#include "sim/cli/commands.hpp"
#include "sim/cli/simulation.hpp"
#include "sim/harness/comparison.hpp"
#include "sim/studies/precision.hpp"

namespace respite::cli {

Command run_command() {
  return {
      .name = "run",
      .summary = "Compare rule sets over many expeditions",
      .description =
          "Plays the scenario many times under each rule set, on the same dice, and compares each with the "
          "first. SCENARIO is a TOML file, a built-in name (see respite list scenarios), or the run.json of "
          "a "
          "run to repeat. With none, four level 5 characters face an ordinary week.",
      .operands = kScenarioOperand,
      .options = simulation_options(
          {trials_option("under each rule set", harness::kDefaultTrials),
           {"precision", "MARGIN",
            fmt::format("Play until each difference in one metric is known to within this, either way. "
                        "--trials is then the limit, {} by default.",
                        studies::kDefaultMostTrials)},
           metric_option("that --precision watches"),
           {"per-trial", "", "Also write trials.csv, with a row for each trial under each rule set."}}),
      .examples = {{"respite run", "The revised rules against the standard ones, over an ordinary week."},
                   {"respite run --level 3 --party \"fighter, 2 rogue, bard\" --quality poor",
                    "Another party, sleeping rough."},
                   {"respite run --set revised.dying.scar_per_failure=5", "Change one number in a rule."},
                   {"respite run --precision 0.002", "Find the difference in death rate to 0.2 points."}},
      .run = simulate};
}

}  // namespace respite::cli
