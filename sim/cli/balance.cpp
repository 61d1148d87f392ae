#include "sim/cli/commands.hpp"
#include "sim/cli/simulation.hpp"
#include "sim/harness/comparison.hpp"

namespace respite::cli {

Command balance_command() {
  return {.name = "balance",
          .summary = "Run the standard studies and write the full report",
          .description =
              "Runs the comparison, explain, sensitivity, tune of the encounter budget, a sweep by level and "
              "rest "
              "quality, and one replay, and writes them all as one report.",
          .operands = kScenarioOperand,
          .options = simulation_options(
              {trials_option(
                   "in the comparison and explain; a sweep cell gets a tenth and the other studies a fifth",
                   harness::kDefaultTrials),
               metric_option("that leads the report")}),
          .examples = {{"respite balance", "The full report on the revised rules."},
                       {"respite balance --rules standard,gritty-realism --trials 1000",
                        "A quick, rough report on another rule."}},
          .run = simulate};
}

}  // namespace respite::cli
