#include "sim/api/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "sim/api/invocation.hpp"
#include "sim/api/record.hpp"
#include "sim/harness/trial_runner.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"
#include "sim/studies/replay.hpp"

namespace respite::api {
namespace {

using input::BadInput;
using input::Node;
using input::Place;
using Options = decltype(Arguments::options);

Study read_run(const Arguments& arguments) {
  return RunOptions{arguments.number("precision"), arguments.has("per-trial")};
}

Study read_sweep(const Arguments& arguments) {
  SweepOptions sweep{.details = arguments.has("details")};
  for (const std::string& text : arguments.all("vary")) sweep.axes.push_back(studies::parse_axis(text));
  return sweep;
}

Study read_tune(const Arguments& arguments) {
  TuneOptions tune;
  if (arguments.has("goal") || arguments.has("players") || arguments.all("vary").size() > 1) {
    tune.search = {arguments.all("vary"), arguments.all("goal"), arguments.has("players")};
  } else if (const auto range = arguments.text("vary")) {
    tune.range = studies::parse_range(*range);
  }
  tune.target = arguments.number("target");
  return tune;
}

Study read_replay(const Arguments& arguments) {
  constexpr std::uint64_t kMostFights = 1'000'000;
  return ReplayOptions{
      arguments.whole("trial", harness::kFirstTrial, harness::kMaxTrials).value_or(harness::kFirstTrial),
      arguments.text("fight") == "all" ? studies::kEveryFight
                                       : arguments.whole("fight", 1, kMostFights).value_or(0)};
}

template <class Plain>
Study read_plain(const Arguments& /*arguments*/) {
  return Plain{};
}

struct StudyWords {
  std::string_view name;
  /// Those that a record may supply. Where files go, and on how many threads, is never for it to say.
  std::array<std::string_view, 6> options;
  Study (*read)(const Arguments&);
};

constexpr std::array<StudyWords, std::variant_size_v<Study>> kStudies{{
    {RunOptions::kName, {"trials", "metric", "precision", "per-trial"}, read_run},
    {BalanceOptions::kName, {"trials", "metric"}, read_plain<BalanceOptions>},
    {ClassesOptions::kName, {"trials", "metric"}, read_plain<ClassesOptions>},
    {SweepOptions::kName, {"trials", "metric", "vary", "details"}, read_sweep},
    {ExplainOptions::kName, {"trials", "metric"}, read_plain<ExplainOptions>},
    {SensitivityOptions::kName, {"trials", "metric"}, read_plain<SensitivityOptions>},
    {TuneOptions::kName, {"trials", "metric", "vary", "target", "goal", "players"}, read_tune},
    {ReplayOptions::kName, {"trial", "fight"}, read_replay},
}};

const StudyWords& find_study(std::string_view name) {
  std::vector<std::string> names;
  for (const StudyWords& study : kStudies) {
    if (study.name == name) return study;
    names.emplace_back(study.name);
  }
  throw BadInput(input::unknown("study", name, names));
}

/// As `--vary` takes it.
std::string axis_text(std::string_view key, const std::vector<Node>& values) {
  std::vector<std::string> texts(values.size());
  std::ranges::transform(values, texts.begin(), input::to_inline_toml);
  return fmt::format("{}={}", key, fmt::join(texts, ","));
}

/// The record's own keys come before its command line, since they are what a user would edit.
Options options_of(const Node& record) {
  Options options = options_in(record["command"].text());
  if (record.has("trials")) options["trials"] = {to_string(record["trials"])};
  if (record.has("metric")) options["metric"] = {record["metric"].text()};
  if (record["precision"].has("margin")) options["precision"] = {to_string(record["precision"]["margin"])};
  if (record.has("vary")) options["vary"].clear();
  for (const Node& axis : record["vary"].items())
    options["vary"].push_back(axis_text(axis["key"].text(), axis["values"].items()));
  return options;
}

void add_recorded_options(Arguments& arguments, const StudyWords& study, const Node& record) {
  if (record.has("seed")) arguments.options.try_emplace("seed", 1, to_string(record["seed"]));
  if (command_of(record) != arguments.command) return;

  Options recorded = options_of(record);
  // A run is as long as one of these two says, so to give either is to set both aside.
  if (arguments.has("precision")) recorded.erase("trials");
  if (arguments.has("trials") && !arguments.has("precision") && recorded.erase("precision") > 0)
    recorded.erase("metric");
  // Another trial has other fights.
  if (arguments.has("trial")) recorded.erase("fight");
  // Likewise goals and a target.
  if (arguments.has("goal"))
    std::erase_if(recorded, [](auto& each) { return each.first == "metric" || each.first == "target"; });
  for (const auto& option : recorded) {
    if (!option.first.empty() && std::ranges::count(study.options, option.first) > 0)
      arguments.options.insert(option);
  }
}

std::vector<std::string> rules_of(const Arguments& arguments) {
  std::vector<std::string> rules;
  for (const std::string& names : arguments.all("rules")) {
    for (const std::string_view name : input::split(names, ',')) {
      if (name.empty()) throw BadInput(Place("--rules"), "a name is missing");
      rules.emplace_back(name);
    }
  }
  return rules;
}

std::vector<input::Edit> edits_of(const Arguments& arguments) {
  std::vector<input::Edit> edits;
  for (const std::string_view key : kShortCuts) {
    if (const auto value = arguments.text(key))
      edits.push_back(
          {std::string(key), input::parse_value(*value, Place(fmt::format("--{} {}", key, *value)))});
  }
  for (const std::string& edit : arguments.all("set")) edits.push_back(input::parse_edit(edit));
  return edits;
}

/// Ends with no decimal point mean whole numbers.
std::string range_text(const studies::SettingRange& range) {
  const auto end = [&](double value) {
    return range.whole ? fmt::format("{:.0f}", value) : fmt::format("{:#}", value);
  };
  return fmt::format("{}={}..{}", range.key, end(range.low), end(range.high));
}

void add_search_options(Options& options, const studies::Search& search) {
  if (!search.settings.empty()) options["vary"] = search.settings;
  if (!search.goals.empty()) options["goal"] = search.goals;
  if (search.players) options["players"] = {};
}

void add_study_options(Options& options, const Study& study) {
  if (const auto* run = std::get_if<RunOptions>(&study); run != nullptr && run->precision)
    options["precision"] = {fmt::to_string(*run->precision)};
  if (const auto* run = std::get_if<RunOptions>(&study); run != nullptr && run->per_trial)
    options["per-trial"] = {};
  if (const auto* sweep = std::get_if<SweepOptions>(&study)) {
    for (const studies::Axis& axis : sweep->axes) options["vary"].push_back(axis_text(axis.key, axis.values));
    if (sweep->details) options["details"] = {};
  }
  if (const auto* tune = std::get_if<TuneOptions>(&study)) {
    if (tune->range) options["vary"] = {range_text(*tune->range)};
    if (tune->target) options["target"] = {fmt::to_string(*tune->target)};
    if (tune->search) add_search_options(options, *tune->search);
  }
  if (const auto* replay = std::get_if<ReplayOptions>(&study)) {
    options["trial"] = {fmt::to_string(replay->trial)};
    if (replay->fight != 0)
      options["fight"] = {replay->fight == studies::kEveryFight ? "all" : fmt::to_string(replay->fight)};
  }
}

}  // namespace

Request request_from(Arguments arguments, const Host& host) {
  const input::ReadingFrom source(*host.files);
  const StudyWords& study = find_study(arguments.command);
  const std::string scenario = arguments.operands.empty() ? "" : arguments.operands.front();
  const Node record = record_to_repeat(scenario);
  const bool has_own_axes = arguments.has("vary");
  add_recorded_options(arguments, study, record);

  Request request{.scenario = scenario,
                  .rules = rules_of(arguments),
                  .edits = edits_of(arguments),
                  .seed = arguments.whole("seed", 0, kMaxSeed),
                  .trials = arguments.whole("trials", 1, harness::kMaxTrials),
                  .metric = arguments.text("metric"),
                  .study = study.read(arguments)};
  if (auto* const sweep = std::get_if<SweepOptions>(&request.study); sweep != nullptr && !has_own_axes) {
    const std::vector<Node>& recorded = record["vary"].items();
    for (std::size_t axis = 0; axis < std::min(recorded.size(), sweep->axes.size()); ++axis)
      sweep->axes[axis].contents = recorded[axis]["contents"].items();
  }
  request.typed = std::move(arguments);
  return request;
}

Request request_to_repeat(const std::string& record, const Host& host) {
  const input::ReadingFrom source(*host.files);
  const Node document = record_to_repeat(record);
  if (!document.has("command")) throw BadInput(Place(record), "not the run.json of some results");
  Request request = request_from({.command = command_of(document), .operands = {record}}, host);
  // Nobody typed it, and the caller may go on to change it.
  request.typed.reset();
  return request;
}

Arguments arguments_of(const Request& request) {
  if (request.typed) return *request.typed;
  Arguments arguments{.command = std::string(study_name(request.study))};
  Options& options = arguments.options;
  if (!request.scenario.empty()) arguments.operands = {request.scenario};
  if (!request.rules.empty()) options["rules"] = {fmt::to_string(fmt::join(request.rules, ","))};
  for (const input::Edit& edit : request.edits)
    options["set"].push_back(edit.path + "=" + input::to_inline_toml(edit.value));
  if (request.seed) options["seed"] = {fmt::to_string(*request.seed)};
  if (request.trials && !std::holds_alternative<ReplayOptions>(request.study))
    options["trials"] = {fmt::to_string(*request.trials)};
  if (request.metric && !std::holds_alternative<ReplayOptions>(request.study))
    options["metric"] = {*request.metric};
  add_study_options(options, request.study);
  return arguments;
}

}  // namespace respite::api
