#include "sim/cli/commands.hpp"
#include "sim/cli/simulation.hpp"
#include "sim/studies/study.hpp"

namespace respite::cli {

Command sensitivity_command() {
  return {.name = "sensitivity",
          .summary = "Rank readings, tactics and assumptions by how much they matter",
          .description =
              "Changes each reading of the rules, each tactic and each assumed figure in turn, and ranks the "
              "changes by how far they move the difference between two rule sets. Those within noise are not "
              "ranked.",
          .operands = kScenarioOperand,
          .options = simulation_options(
              {trials_option("for each change", studies::kDefaultTrials), metric_option("to rank by")}),
          .examples = {{"respite sensitivity", "Which sentences of the rule need rewriting?"},
                       {"respite sensitivity --metric downtime_days", "Which of them decide the downtime?"}},
          .run = simulate};
}

}  // namespace respite::cli
