#include "sim/cli/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <ostream>
#include <utility>

#include "reports/report.hpp"
#include "reports/terminal_text.hpp"
#include "sim/cli/invocation.hpp"
#include "sim/cli/outside.hpp"
#include "sim/cli/record.hpp"
#include "sim/harness/comparison.hpp"
#include "sim/input/file_log.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"
#include "sim/studies/study.hpp"

namespace respite::cli {
namespace {

constexpr std::uint64_t kMaxSeed = std::numeric_limits<std::int64_t>::max();
/// Results have rows for each day under each rule set.
constexpr std::size_t kMaxDaysInAll = 30'000;

std::vector<std::string> rules_of(const Arguments& arguments) {
  std::vector<std::string> rules;
  for (const std::string& names : arguments.all("rules")) {
    for (const std::string_view name : input::split(names, ',')) {
      if (name.empty()) throw input::BadInput(input::Place("--rules"), "a name is missing");
      rules.emplace_back(name);
    }
  }
  return rules;
}

scenario::Documents edited(scenario::Documents documents, const Arguments& arguments) {
  for (const std::string_view key : kShortCuts) {
    if (const auto value = arguments.text(key)) {
      const input::Place place(fmt::format("--{} {}", key, *value));
      scenario::apply(documents, {std::string(key), input::parse_value(*value, place)});
    }
  }
  for (const std::string& edit : arguments.all("set")) scenario::apply(documents, input::parse_edit(edit));
  return documents;
}

/// Refuses results that could not be held, or whose record could not be read again.
void check_size(const harness::Subject& subject) {
  const auto days = static_cast<std::size_t>(subject.plans().front().days);
  if (days * subject.plans().size() > kMaxDaysInAll) {
    throw input::BadInput(fmt::format("{} days under {} rule sets are more than the limit of {} in all", days,
                                      subject.plans().size(), kMaxDaysInAll));
  }
  const harness::Subject shared = subject.shareable(subject.compiled().parts);
  constexpr std::size_t kMaxRecorded = input::kMaxFileBytes / 2;
  if (input::to_json(scenario::to_node(shared.documents())).size() > kMaxRecorded) {
    throw input::BadInput(fmt::format(
        "the scenario and rule sets take more than the limit of {} MiB in run.json", kMaxRecorded >> 20U));
  }
}

harness::Subject subject_of(const Arguments& arguments, const scenario::Compiler& compiler,
                            std::ostream& err) {
  const std::string name = arguments.operands.empty() ? "" : arguments.operands.front();
  const input::FileLog log;
  const scenario::Documents written = scenario::load(std::string_view(name), rules_of(arguments));
  harness::Subject subject(compiler, edited(written, arguments),
                           arguments.whole("seed", 0, kMaxSeed).value_or(harness::kDefaultSeed));
  if (!log.paths().empty()) scenario::refuse_misspelt_keys(written);
  check_size(subject);
  name_outside_files(log.paths(), name, err);
  return subject;
}

}  // namespace

std::vector<std::string> run_tables_and(std::vector<std::string> more) {
  more.insert(more.end(),
              {"summary", "differences", "by_day", "among_living", "by_character", "breakdown", "monsters"});
  return more;
}

std::vector<Option> simulation_options(std::vector<Option> own, std::string_view folder) {
  own.insert(
      own.end(),
      {{"rules", "A,B,...",
        "Rule sets, by name or file, in place of the scenario's. The first is the baseline."},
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

Option trials_option(std::string_view what, std::uint64_t usual) {
  return {"trials", "N", fmt::format("Trials {}. Default: {}.", what, usual)};
}

Option metric_option(std::string_view purpose) {
  return {
      "metric", "NAME",
      fmt::format("The metric {}; see respite list metrics. Default: {}.", purpose, studies::kDefaultMetric)};
}

Simulation::Simulation(const Arguments& arguments, const Console& console,
                       const std::vector<std::string>& tables, std::string_view folder)
    : repeated_(record_to_repeat(arguments)),
      arguments_(with_recorded_options(arguments, repeated_)),
      console_(console),
      subject_(subject_of(arguments_, compiler_, notices_)),
      progress_(console.err, console.err_is_terminal),
      workers_(arguments.whole("threads", 1, kMaxThreads).value_or(0), &progress_,
               console.catch_interrupt != nullptr ? console.catch_interrupt() : nullptr, console.overdue),
      folder_(arguments.text("out").value_or(std::string(folder)),
              arguments.has("out") ? harness::Keep::others : harness::Keep::all, tables) {
  // Only now can a closed pipe do no harm.
  console.err << notices_.view();
  for (const input::Problem& warning : subject_.compiled().warnings) show_warning(input::to_string(warning));
  if (const std::string maker = other_maker(repeated_); !maker.empty())
    warn(fmt::format("the record that is repeated was made by {}, so these figures will differ from its own",
                     maker));
}

std::uint64_t Simulation::trials(std::uint64_t usual) const {
  return arguments_.whole("trials", 1, harness::kMaxTrials).value_or(usual);
}

const harness::Metric& Simulation::metric() const {
  return harness::find_metric(arguments_.text("metric").value_or(std::string(studies::kDefaultMetric)),
                              input::Place("--metric"));
}

void Simulation::use_first_pair() {
  const std::size_t given = subject_.plans().size();
  const harness::Subject all = std::exchange(subject_, studies::first_pair(subject_, arguments_.command));
  if (given == 2) return;
  for (const input::Problem& shown : all.compiled().warnings) {
    if (std::ranges::count(subject_.compiled().warnings, shown.cause, &input::Problem::cause) == 0)
      warnings_.push_back(shown.cause);
  }
  warn(fmt::format("{} takes two rule sets, so it compares {} with {}", arguments_.command,
                   subject_.plans()[1].rules, subject_.plans()[0].rules));
}

Exit Simulation::finish(harness::Findings findings, std::string_view kept) {
  progress_.clear();
  for (const std::string& warning : findings.warnings) show_warning(warning);
  findings.warnings.insert(findings.warnings.begin(), warnings_.begin(), warnings_.end());
  const bool interrupted = findings.interrupted;
  if (findings.tables.empty()) {
    console_.err << "Interrupted before there were any results. Nothing was written.\n";
    return Exit::interrupted;
  }
  const reports::Results results = to_results(subject_, invocation_of(arguments_), std::move(findings));
  // A closed pipe must not lose the files, nor a full disk the reading.
  const std::string reading = reports::terminal_report(results);
  harness::Written written;
  try {
    written = folder_.write(results, workers_);
  } catch (const std::system_error&) {
    console_.out << reading;
    throw;
  }
  const std::string where = reports::terminal_safe(written.path.string());
  console_.out << reading << fmt::format("\nThe tables and {} are in {}\n", harness::kReportFile, where);
  if (!written.kept.empty())
    console_.out << fmt::format("The earlier results are kept in {}\n",
                                reports::terminal_safe(written.kept.string()));
  if (!written.obstacle.empty()) {
    console_.err << fmt::format("respite: {}, so the results are in {}\n",
                                reports::terminal_safe(written.obstacle), where);
  }
  if (interrupted) console_.err << fmt::format("Interrupted. The results hold {}.\n", kept);
  if (written.obstacle.empty()) return interrupted ? Exit::interrupted : Exit::done;
  return workers_.stopped() ? Exit::interrupted : Exit::failed;
}

Exit Simulation::finish_study(const Study& study) {
  studies::check_applies(metric(), subject_);
  const std::uint64_t count = trials(studies::kDefaultTrials);
  constexpr double kShareOfComparison = 0.05;
  progress_.begin("run", kShareOfComparison);
  harness::Findings findings = harness::compare(subject_, count, workers_);
  findings.notes.set("metric", metric().name);
  if (!findings.interrupted) {
    progress_.begin(arguments_.command, 1 - kShareOfComparison);
    findings.absorb(study(subject_, count, workers_));
  }
  return finish(std::move(findings));
}

void Simulation::warn(std::string text) {
  show_warning(text);
  warnings_.push_back(std::move(text));
}

void Simulation::show_warning(std::string_view text) const {
  console_.err << "respite: warning: " << reports::terminal_safe(text) << '\n';
}

}  // namespace respite::cli
