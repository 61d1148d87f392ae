#include "sim/studies/sweep.hpp"

#include <fmt/core.h>

#include <ostream>

#include "sim/cli/commands.hpp"
#include "sim/cli/outside.hpp"
#include "sim/cli/simulation.hpp"
#include "sim/studies/varied_files.hpp"

namespace respite::cli {
namespace {

std::vector<studies::Axis> axes_of(Simulation& simulation, const Arguments& given, std::ostream& err) {
  std::vector<studies::Axis> axes;
  for (const std::string& text : simulation.arguments().all("vary"))
    axes.push_back(studies::parse_axis(text));
  if (axes.empty()) throw input::BadInput("sweep needs something to vary, as in --vary level=1..20");
  const std::vector<input::Node>& recorded = simulation.repeated()["vary"].items();
  for (std::size_t axis = 0; axis < recorded.size() && !given.has("vary"); ++axis)
    axes.at(axis).contents = recorded[axis]["contents"].items();

  const studies::VariedFiles files = studies::copy_in_files(axes, simulation.subject().documents());
  name_outside_files(files.read, {}, err);
  if (files.any_still_needed)
    simulation.warn("a file that --vary names is not copied into run.json, so repeating this sweep needs it");
  return axes;
}

Exit run(const Arguments& arguments, const Console& console) {
  Simulation simulation(arguments, console, {"sweep", "sweep_differences", "crossings"});
  std::vector<studies::Axis> axes = axes_of(simulation, arguments, console.err);
  const harness::Metric& metric = simulation.metric();
  studies::Sweep sweep(simulation.subject(), std::move(axes), simulation.trials(studies::kDefaultCellTrials),
                       simulation.folder().path(), simulation.workers());
  if (sweep.finished_cells() > 0) {
    console.err << fmt::format("Resuming: {} of {} cells are finished.\n", sweep.finished_cells(),
                               sweep.cells());
  }
  harness::Findings findings = sweep.play(simulation.workers());
  findings.notes.set("metric", metric.name);
  const Exit status = simulation.finish(
      std::move(findings),
      fmt::format("{} of {} cells; the same command plays the rest", sweep.finished_cells(), sweep.cells()));
  if (status == Exit::done) sweep.forget();
  return status;
}

}  // namespace

Command sweep_command() {
  return {
      .name = "sweep",
      .summary = "Repeat the comparison over a grid of values",
      .description =
          "Runs the comparison for every combination of the varied values, and reports where a difference "
          "changes sign. After Ctrl-C or a kill, the same command picks up from the finished cells.",
      .operands = kScenarioOperand,
      .options = simulation_options(
          {{"vary", "KEY=VALUES",
            "Any key that --set takes, with a list (a,b,c) or a range (1..20, 0.5..2:0.25).", true},
           trials_option("in each cell", studies::kDefaultCellTrials),
           metric_option("to show first")}),
      .examples = {{"respite sweep --vary level=1..20 --vary quality=poor,modest,wealthy",
                    "Where is the variant deadlier?"},
                   {"respite sweep --vary revised.dying.scar_per_failure=2..10:2",
                    "Try five values in a rule."}},
      .run = run};
}

}  // namespace respite::cli
