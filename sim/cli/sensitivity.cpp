#include "sim/studies/sensitivity.hpp"

#include "sim/cli/commands.hpp"
#include "sim/cli/simulation.hpp"

namespace respite::cli {
namespace {

Exit run(const Arguments& arguments, const Console& console) {
  Simulation simulation(arguments, console, run_tables_and({"sensitivity"}));
  simulation.use_first_pair();
  const auto study = [&](const harness::Subject& subject, std::uint64_t trials, harness::Workers& workers) {
    return studies::sensitivity(subject, simulation.metric(), trials, workers);
  };
  return simulation.finish_study(study);
}

}  // namespace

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
          .run = run};
}

}  // namespace respite::cli
