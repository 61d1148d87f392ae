#include "sim/studies/explain.hpp"

#include "sim/cli/commands.hpp"
#include "sim/cli/simulation.hpp"

namespace respite::cli {
namespace {

Exit run(const Arguments& arguments, const Console& console) {
  Simulation simulation(arguments, console, run_tables_and({"explain", "explain_alone"}));
  simulation.use_first_pair();
  const harness::Metric& metric = simulation.metric();
  if (!metric.is_mean()) {
    throw input::BadInput(input::Place("--metric"),
                          "only a mean can be shared out; explain_alone.csv has the ratios and quantiles");
  }
  return simulation.finish_study(studies::explain);
}

}  // namespace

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
      .run = run};
}

}  // namespace respite::cli
