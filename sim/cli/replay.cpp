#include "sim/cli/commands.hpp"
#include "sim/cli/simulation.hpp"

namespace respite::cli {
namespace {

// A replay is read beside the run that named it, and must not take that run's place.
constexpr std::string_view kFolder = "results/replay";

Exit tell_trial(const Arguments& arguments, const Console& console) {
  return simulate_into(kFolder, arguments, console);
}

}  // namespace

Command replay_command() {
  return {.name = "replay",
          .summary = "Tell one trial, roll by roll",
          .description =
              "Tells one trial of a run under each rule set: how it ends, then each day and fight in a line, "
              "with the first difference, scar and death marked. Give it the run's scenario and options, or "
              "its run.json. A run names the trials worth reading.",
          .operands = kScenarioOperand,
          .options = simulation_options(
              {{"trial", "N", "The trial, counting from 1. Default: 1."},
               {"fight", "N", "Tell that fight of the trial roll by roll, with the rests after it; or all."}},
              kFolder),
          .examples = {{"respite replay --trial 17", "Trial 17 of the default run."},
                       {"respite replay --trial 17 --fight 3", "Its third fight."},
                       {"respite replay results/run.json --trial 17", "Trial 17 of the last run."}},
          .run = tell_trial};
}

}  // namespace respite::cli
