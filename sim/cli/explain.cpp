#include "sim/cli/commands.hpp"
#include "sim/cli/simulation.hpp"
#include "sim/studies/study.hpp"

namespace respite::cli {

Command explain_command() {
  return {
      .name = "explain",
      .summary = "Share out a difference among the clauses that cause it",
      .description =
          "Shares the difference between two rule sets among the clauses in which they differ, so that the "
          "shares sum to the whole. Also gives each clause alone and left out, and how often each came into "
          "play.",
      .operands = kScenarioOperand,
      .options = simulation_options(
          {trials_option("for each clause", studies::kDefaultTrials), metric_option("to show first")}),
      .examples = {{"respite explain", "Is it the resting or the dying that kills?"},
                   {"respite explain --level 1 --metric lost", "The same for maimed beginners."}},
      .run = simulate};
}

}  // namespace respite::cli
