#include <fmt/core.h>

#include "sim/cli/commands.hpp"
#include "sim/cli/simulation.hpp"
#include "sim/harness/comparison.hpp"
#include "sim/studies/precision.hpp"

namespace respite::cli {
namespace {

harness::Findings play(Simulation& simulation) {
  const Arguments& arguments = simulation.arguments();
  const std::optional<double> margin = arguments.number("precision");
  if (!margin) {
    if (arguments.has("metric"))
      throw input::BadInput("--metric goes with --precision; a run gives every metric");
    return harness::compare(simulation.subject(), simulation.trials(harness::kDefaultTrials),
                            simulation.workers());
  }
  if (*margin <= 0) throw input::BadInput(input::Place("--precision"), "must be above 0");
  const std::uint64_t most =
      arguments.whole("trials", 1, harness::kMaxTrials).value_or(studies::kDefaultMostTrials);
  return studies::compare_precisely(simulation.subject(), {simulation.metric(), *margin, most},
                                    simulation.workers());
}

Exit run(const Arguments& arguments, const Console& console) {
  Simulation simulation(arguments, console, run_tables_and());
  harness::Findings findings = play(simulation);
  const std::string kept = fmt::format("the first {} trials", findings.trials);
  return simulation.finish(std::move(findings), kept);
}

}  // namespace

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
           metric_option("that --precision watches")}),
      .examples = {{"respite run", "The revised rules against the standard ones, over an ordinary week."},
                   {"respite run --level 3 --party \"fighter, 2 rogue, bard\" --quality poor",
                    "Another party, sleeping rough."},
                   {"respite run --set revised.dying.scar_per_failure=5", "Change one number in a rule."},
                   {"respite run --precision 0.002", "Find the difference in death rate to 0.2 points."}},
      .run = run};
}

}  // namespace respite::cli
