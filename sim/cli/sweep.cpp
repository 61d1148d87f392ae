#include "sim/studies/sweep.hpp"

#include <fmt/core.h>

#include <ostream>

#include "sim/cli/commands.hpp"
#include "sim/cli/outside.hpp"
#include "sim/cli/simulation.hpp"

namespace respite::cli {
namespace {

/// A record holds the files that its scenario names, but of those that a varied value names only the names.
void tell_of_varied_files(const std::vector<studies::Axis>& axes, Simulation& simulation, std::ostream& err) {
  const input::FileLog log;
  for (const studies::Axis& axis : axes) {
    for (const input::Node& value : axis.values) {
      if (value.is_number()) continue;
      scenario::Documents documents = simulation.subject().documents();
      // What is wrong with a value comes to light in its cells.
      input::Problems().attempt({}, [&] { scenario::apply(documents, {axis.key, value}); });
    }
  }
  name_outside_files(log, {}, err);
  if (!log.paths().empty())
    simulation.warn(
        "the files that --vary names are not copied into run.json, so repeating this sweep needs them");
}

Exit run(const Arguments& arguments, const Console& console) {
  Simulation simulation(arguments, console, {"sweep", "sweep_differences", "crossings"});
  std::vector<studies::Axis> axes;
  for (const std::string& text : simulation.arguments().all("vary"))
    axes.push_back(studies::parse_axis(text));
  if (axes.empty()) throw input::BadInput("sweep needs something to vary, as in --vary level=1..20");

  tell_of_varied_files(axes, simulation, console.err);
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
