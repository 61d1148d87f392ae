#include "sim/cli/record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/cli/help.hpp"
#include "sim/cli/invocation.hpp"
#include "sim/harness/earlier.hpp"
#include "sim/harness/version.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"

namespace respite::cli {
namespace {

using input::Node;

/// As `--vary` takes it.
std::string axis_text(const Node& axis) {
  std::vector<std::string> values;
  for (const Node& value : axis["values"].items()) values.push_back(input::to_inline_toml(value));
  return fmt::format("{}={}", axis["key"].text(), fmt::join(values, ","));
}

/// The record's own keys come before its command line, since they are what a user would edit.
decltype(Arguments::options) options_of(const Node& record) {
  decltype(Arguments::options) options = options_in(record["command"].text());
  if (record.has("trials")) options["trials"] = {to_string(record["trials"])};
  if (record.has("metric")) options["metric"] = {record["metric"].text()};
  if (record["precision"].has("margin")) options["precision"] = {to_string(record["precision"]["margin"])};
  if (record.has("vary")) options["vary"].clear();
  for (const Node& axis : record["vary"].items()) options["vary"].push_back(axis_text(axis));
  return options;
}

}  // namespace

void check_keys_of(const Node& record) {
  static const std::vector<std::string> kKeys{
      "format",        "version",     "signature", "command",       "replay_command", "seed",
      "trials",        "interrupted", "title",     "rules",         "files",          "warnings",
      "metric",        "precision",   "vary",      "worth_reading", "readings",       "metrics",
      "not_simulated", "scenario",    "rule_sets", "assumptions",   "checksums"};
  input::Problems problems;
  for (const auto& [key, value] : record.members()) {
    if (std::ranges::any_of(kKeys, [&](const std::string& known) { return input::same_name(key, known); }))
      continue;
    input::Problem problem = input::unknown("key", key, kKeys, value.place());
    const bool is_slip = !problem.suggestion.empty() && !record.has(problem.suggestion);
    if (is_slip || other_maker(record).empty()) problems.add(std::move(problem));
  }
  problems.throw_if_any();
}

Node record_to_repeat(const Arguments& arguments) {
  if (arguments.operands.empty() || !input::fold(arguments.operands.front()).ends_with(".json")) return {};
  Node document = input::read_document(arguments.operands.front());
  if (!document.has("rule_sets") && !document.has("scenario")) return {};
  check_keys_of(document);
  return document;
}

Arguments with_recorded_options(Arguments arguments, const Node& record) {
  if (record.has("seed")) arguments.options.try_emplace("seed", 1, to_string(record["seed"]));
  if (harness::command_of(record) != arguments.command) return arguments;

  decltype(Arguments::options) recorded = options_of(record);
  // A run is as long as one of these two says, so to give either is to set both aside.
  if (arguments.has("precision")) recorded.erase("trials");
  if (arguments.has("trials") && !arguments.has("precision") && recorded.erase("precision") > 0)
    recorded.erase("metric");
  for (const Option& option : find_command(arguments.command).options) {
    // Where files go, and on how many threads, is never for a record to say.
    const bool ours = decides_subject(option.name) || option.name == "out" || option.name == "threads";
    if (!ours && recorded.contains(option.name)) arguments.options.insert(recorded.extract(option.name));
  }
  return arguments;
}

std::string other_maker(const Node& record) {
  const std::string version = to_string(record["version"]);
  if (!record.has("version")) return {};
  if (version != harness::version()) return "version " + version;
  return record["signature"] == Node(harness::signature()) ? "" : "another build of version " + version;
}

}  // namespace respite::cli
