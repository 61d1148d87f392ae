#include "sim/cli/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <limits>
#include <ostream>

#include "reports/report.hpp"
#include "reports/terminal_text.hpp"
#include "sim/harness/comparison.hpp"
#include "sim/harness/version.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"
#include "sim/studies/study.hpp"

namespace respite::cli {
namespace {

constexpr std::uint64_t kMaxSeed = std::numeric_limits<std::int64_t>::max();

// The party comes before its level, and --set last, so that each refines those before it.
constexpr std::array<std::string_view, 4> kShortCuts{"party", "level", "days", "quality"};

std::string scenario_name(const Arguments& arguments) {
  return arguments.operands.empty() ? "" : arguments.operands.front();
}

/// The run.json given as the scenario, or a nothing.
input::Node record_to_repeat(const Arguments& arguments) {
  const std::string name = scenario_name(arguments);
  if (!input::fold(name).ends_with(".json")) return {};
  input::Node document = input::read_document(name);
  return document.has("rule_sets") ? document : input::Node();
}

std::uint64_t recorded(const input::Node& number, std::uint64_t least, std::uint64_t most) {
  const auto value = static_cast<std::uint64_t>(number.integer());
  if (value < least || value > most) number.refuse(fmt::format("a whole number from {} to {}", least, most));
  return value;
}

scenario::Documents documents_of(const Arguments& arguments) {
  std::vector<std::string> rules;
  for (const std::string& names : arguments.all("rules")) {
    for (const std::string_view name : input::split(names, ',')) {
      if (name.empty()) throw input::BadInput(input::Place("--rules"), "a name is missing");
      rules.emplace_back(name);
    }
  }
  const std::string name = scenario_name(arguments);
  scenario::Documents documents = scenario::load(std::string_view(name), rules);
  for (const std::string_view key : kShortCuts) {
    if (const auto value = arguments.text(key)) {
      const input::Place place(fmt::format("--{} {}", key, *value));
      scenario::apply(documents, {std::string(key), input::parse_value(*value, place)});
    }
  }
  for (const std::string& edit : arguments.all("set")) scenario::apply(documents, input::parse_edit(edit));
  return documents;
}

std::uint64_t seed_of(const Arguments& arguments, const input::Node& repeated) {
  if (const auto seed = arguments.whole("seed", 0, kMaxSeed)) return *seed;
  return repeated.has("seed") ? recorded(repeated["seed"], 0, kMaxSeed) : harness::kDefaultSeed;
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("_-+=.,:/%").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

template <class Filter>
std::string command_line(std::string_view command, const Arguments& arguments, const Filter& shown) {
  std::string line = fmt::format("respite {}", command);
  for (const std::string& operand : arguments.operands) line += " " + shell_word(operand);
  for (const auto& [option, values] : arguments.options) {
    if (!shown(option)) continue;
    for (const std::string& value : values) line += fmt::format(" --{} {}", option, shell_word(value));
  }
  return line;
}

harness::Invocation invocation_of(const Arguments& arguments) {
  const auto decides_results = [](std::string_view option) { return option != "threads" && option != "out"; };
  const auto decides_subject = [](std::string_view option) {
    return option == "rules" || option == "set" || option == "seed" ||
           std::ranges::count(kShortCuts, option) > 0;
  };
  return {command_line(arguments.command, arguments, decides_results),
          command_line("replay", arguments, decides_subject)};
}

}  // namespace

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

Simulation::Simulation(const Arguments& arguments, const Console& console, std::string_view folder)
    : arguments_(arguments),
      console_(console),
      repeated_(record_to_repeat(arguments)),
      subject_(compiler_, documents_of(arguments), seed_of(arguments, repeated_)),
      progress_(console.err, console.err_is_terminal),
      workers_(arguments.whole("threads", 1, kMaxThreads).value_or(0), &progress_,
               console.catch_interrupt != nullptr ? console.catch_interrupt() : nullptr),
      folder_(arguments.text("out").value_or(std::string(folder))) {
  for (const input::Problem& warning : subject_.compiled().warnings) warn(input::to_string(warning));
  if (repeated_["version"].is_text() && repeated_["version"].text() != harness::version()) {
    warn(fmt::format("this run was made by version {}, so its results may differ",
                     repeated_["version"].text()));
  }
}

std::uint64_t Simulation::trials(std::uint64_t usual) const {
  if (const auto trials = arguments_.whole("trials", 1, harness::kMaxTrials)) return *trials;
  const bool same_command = repeated_["command"].is_text() && repeated_.has("trials") &&
                            repeated_["command"].text().starts_with("respite " + arguments_.command);
  return same_command ? recorded(repeated_["trials"], 1, harness::kMaxTrials) : usual;
}

const harness::Metric& Simulation::metric() const {
  return harness::find_metric(arguments_.text("metric").value_or(std::string(studies::kDefaultMetric)),
                              input::Place("--metric"));
}

void Simulation::use_first_pair() {
  const std::size_t given = subject_.plans().size();
  subject_ = studies::first_pair(subject_, arguments_.command);
  if (given == 2) return;
  warn(fmt::format("{} takes two rule sets, so it compares {} with {}", arguments_.command,
                   subject_.plans()[1].rules, subject_.plans()[0].rules));
}

Exit Simulation::finish(harness::Findings findings, std::string_view kept) {
  progress_.clear();
  for (const std::string& warning : findings.warnings) warn(warning);
  const bool interrupted = findings.interrupted;
  if (findings.tables.empty()) {
    console_.err << "Interrupted before there were any results. Nothing was written.\n";
    return Exit::interrupted;
  }
  const reports::Results results = to_results(subject_, invocation_of(arguments_), std::move(findings));
  // A closed pipe must not lose the files, nor a full disk the reading.
  const std::string reading = reports::terminal_report(results);
  try {
    folder_.write(results, workers_);
  } catch (const std::system_error&) {
    console_.out << reading;
    throw;
  }
  const std::string where = reports::terminal_safe(folder_.path().string());
  console_.out << reading << fmt::format("\nThe tables and {} are in {}\n", harness::kReportFile, where);
  if (interrupted) console_.err << fmt::format("Interrupted. The results hold {}.\n", kept);
  return interrupted ? Exit::interrupted : Exit::done;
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

void Simulation::warn(std::string_view text) const {
  console_.err << "respite: warning: " << reports::terminal_safe(text) << '\n';
}

}  // namespace respite::cli
