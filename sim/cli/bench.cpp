#include <fmt/core.h>

#include <ostream>

#include "reports/terminal_text.hpp"
#include "sim/cli/commands.hpp"
#include "sim/cli/simulation.hpp"
#include "sim/harness/version.hpp"
#include "sim/speed/signature.hpp"
#include "sim/speed/timing.hpp"

namespace respite::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;
using reports::Align;
using speed::Work;

constexpr double kDefaultSeconds = 0.6;
constexpr double kMaxSeconds = 600;

speed::Seconds budget_of(const Arguments& arguments) {
  const double seconds = arguments.number("seconds").value_or(kDefaultSeconds);
  if (seconds <= 0 || seconds > kMaxSeconds) {
    throw input::BadInput(input::Place("--seconds"),
                          fmt::format("must be above 0 and at most {}", kMaxSeconds));
  }
  return speed::Seconds(seconds);
}

std::string figure(double rate) { return fmt::format("{:.0f}", rate); }

std::string rates_table(const scenario::Compiler& compiler, speed::Seconds budget) {
  Rows rows{{"", "Fights", "Attack rolls", "Days"}};
  const auto add = [&](const char* label, const speed::Workload& workload, bool is_a_day) {
    const speed::Measurement timing = speed::time_alone(workload.subject(compiler), budget);
    rows.push_back({label, figure(timing.per_second(&Work::fights)),
                    figure(timing.per_second(&Work::attack_rolls)),
                    is_a_day ? figure(timing.per_second(&Work::days)) : "-"});
  };
  add("Reference fight, four against four", {"reference-fight"}, false);
  add("Level 5, six fights with two ogres", {"ogre-day"}, true);
  add("Level 5, six drawn fights", {"standard-day"}, true);
  add("Level 20, six drawn fights", {"standard-day", {"level=20"}}, true);
  return reports::aligned(rows, {Align::left, Align::right, Align::right, Align::right}, "  ");
}

std::string scaling_table(const scenario::Compiler& compiler, std::size_t threads, speed::Seconds budget) {
  const std::vector<speed::Scaling> steps =
      speed::time_threads(speed::Workload{"standard-day"}.subject(compiler), threads, budget);
  Rows rows{{"Threads", "Days a second", "Speed-up"}};
  for (const speed::Scaling& step : steps) {
    rows.push_back({std::to_string(step.threads), figure(step.trials_per_second),
                    fmt::format("{:.2f}", step.trials_per_second / steps.front().trials_per_second)});
  }
  return reports::aligned(rows, {Align::right, Align::right, Align::right}, "  ");
}

Exit bench(const Arguments& arguments, const Console& console) {
  const speed::Seconds budget = budget_of(arguments);
  harness::Workers workers(arguments.whole("threads", 1, kMaxThreads).value_or(0));
  if (!arguments.has("signature")) {
    const scenario::Compiler compiler;
    console.out << fmt::format("Respite {}, under the standard rules\n\n", harness::version())
                << "Each second, on one thread\n"
                << std::flush;
    console.out << rates_table(compiler, budget) << "\nScaling, on six drawn fights at level 5\n"
                << std::flush;
    console.out << scaling_table(compiler, workers.threads(), budget) << "\nSignature of the results: ";
  }
  console.out << speed::signature(speed::signature_workloads(), workers) << '\n';
  return Exit::done;
}

}  // namespace

Command bench_command() {
  return {
      .name = "bench",
      .summary = "Measure speed on this machine",
      .description =
          "Times fights, attack rolls and days as a run plays them, and shows what more threads gain. Ends "
          "with a signature of some fixed trials, which changes only when the simulation behaves "
          "differently. Writes no files.",
      .options = {{"seconds", "S", fmt::format("Time for each row. Default: {}.", kDefaultSeconds)},
                  {"threads", "N", "The most threads to try. Default: one for each core."},
                  {"signature", "", "Print the signature alone, and time nothing."}},
      .examples = {{"respite bench", "How fast is this machine?"},
                   {"respite bench --signature", "Does this build play the same game as another?"}},
      .run = bench};
}

}  // namespace respite::cli
