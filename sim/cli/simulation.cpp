#include "sim/cli/simulation.hpp"

#include <fmt/core.h>

#include <optional>
#include <ostream>
#include <system_error>

#include "sim/api/job.hpp"
#include "sim/api/results.hpp"
#include "sim/api/wording.hpp"
#include "sim/cli/folder.hpp"
#include "sim/cli/journal_folder.hpp"
#include "sim/cli/outside.hpp"
#include "sim/cli/progress_bar.hpp"
#include "sim/harness/result_files.hpp"
#include "sim/studies/study.hpp"
#include "text/characters.hpp"

namespace respite::cli {
namespace {

api::Host terminal_host(const Console& console, ProgressBar& bar) {
  return {
      .files = &input::disk(),
      .on_progress = [&bar](const harness::Headway& headway) { bar.show(headway); },
      .progress_pause = bar.pause(),
      .on_warning = [&bar](std::string_view text) { bar.say("respite: warning: " + terminal_safe(text)); },
      .on_files_read = [&console](
                           const std::vector<std::string>& paths,
                           std::string_view scenario) { name_outside_files(paths, scenario, console.err); },
      .abandon = console.overdue,
      .on_resuming =
          [&bar](std::size_t finished, std::size_t cells) {
            bar.say(fmt::format("Resuming: {} of {} cells are finished.", finished, cells));
          }};
}

Exit deliver(const api::Played& played, const ResultsFolder& folder, harness::Workers& workers,
             ProgressBar& bar, const Console& console) {
  if (played.results.tables.empty()) {
    console.err << "Interrupted before there were any results. Nothing was written.\n";
    return Exit::interrupted;
  }
  // A closed pipe must not lose the files, nor a full disk the reading.
  std::string reading;
  Saved saved;
  try {
    workers.together({[&] { reading = api::report(played.results, api::ReportFormat::terminal); },
                      [&] { saved = folder.write(played.results, workers, bar); }});
  } catch (const std::system_error&) {
    console.out << reading;
    throw;
  }
  const std::string where = terminal_safe(saved.path.string());
  console.out << reading << fmt::format("\nThe tables and {} are in {}\n", harness::kReportFile, where);
  if (!saved.kept.empty())
    console.out << fmt::format("The earlier results are kept in {}\n", terminal_safe(saved.kept.string()));
  if (!saved.obstacle.empty())
    console.err << fmt::format("respite: {}, so the results are in {}\n", terminal_safe(saved.obstacle),
                               where);
  if (played.interrupted) console.err << fmt::format("Interrupted. The results hold {}.\n", played.extent);
  if (saved.obstacle.empty()) return played.interrupted ? Exit::interrupted : Exit::done;
  return workers.stopped() ? Exit::interrupted : Exit::failed;
}

}  // namespace

std::vector<CommandOption> simulation_options(std::vector<CommandOption> own, std::string_view folder) {
  own.insert(
      own.end(),
      {{"rules", "A,B,...",
        "Rule sets, by name or file, in place of the scenario's. The first is the baseline."},
       {"edition", "YEAR", "2014 or 2024: the rules of play, content, budgets and default rule sets."},
       {"level", "N", "The level of every character."},
       {"party", "CLASSES", "The party, such as \"fighter, cleric, 2 rogue\"."},
       {"days", "N", "The length of the expedition."},
       {"quality", "NAME", "The quality of every night (squalid to aristocratic), or a setting such as inn."},
       {"set", "KEY=VALUE", "Change one value of the scenario or of a rule set.", true},
       {"seed", "N",
        fmt::format("The same seed gives the same results. Default: {}.", harness::kDefaultSeed)},
       {"threads", "N", "Makes no difference to the results. Default: one for each core."},
       {"out", "DIR", fmt::format("The folder for the results. Default: {}.", folder)}});
  return own;
}

CommandOption trials_option(std::string_view what, std::uint64_t usual) {
  return {"trials", "N", fmt::format("Trials {}. Default: {}.", what, usual)};
}

CommandOption metric_option(std::string_view purpose) {
  return {
      "metric", "NAME",
      fmt::format("The metric {}; see respite list metrics. Default: {}.", purpose, studies::kDefaultMetric)};
}

Exit simulate(const Arguments& arguments, const Console& console) {
  return simulate_into(kDefaultFolder, arguments, console);
}

Exit simulate_into(std::string_view usual_folder, const Arguments& arguments, const Console& console) {
  const std::string out = arguments.text("out").value_or(std::string(usual_folder));
  ProgressBar bar(console.err, console.err_is_terminal);
  JournalFolder journals(out);
  const std::atomic<bool>* interrupted = nullptr;
  api::Host host = terminal_host(console, bar);
  host.threads = arguments.whole("threads", 1, kMaxThreads).value_or(0);
  host.should_stop = [&interrupted] { return interrupted != nullptr && *interrupted; };
  host.journals = &journals;
  std::optional<ResultsFolder> folder;
  host.on_trials = [&folder](std::string_view text) { folder->add_trials(text); };

  const api::Job job(api::request_from(arguments, host), host);
  // Until now there was nothing to lose, so Ctrl-C could simply end the program.
  if (console.catch_interrupt != nullptr) interrupted = console.catch_interrupt();
  folder.emplace(out, arguments.has("out") ? Keep::others : Keep::all, job.tables());
  const api::Played played = job.play();
  bar.clear();

  harness::Workers writers(host.threads, nullptr, host.should_stop);
  const Exit status = deliver(played, *folder, writers, bar, console);
  if (status == Exit::done) journals.forget();
  return status;
}

}  // namespace respite::cli
