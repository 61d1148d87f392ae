#include "sim/api/record.hpp"

#include <algorithm>
#include <vector>

#include "sim/harness/version.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"

namespace respite::api {

using input::Node;

void check_keys_of(const Node& record) {
  static const std::vector<std::string> kKeys{
      "format",      "version",       "signature", "command", "replay_command", "seed",     "trials",
      "interrupted", "title",         "rules",     "files",   "warnings",       "metric",   "precision",
      "vary",        "worth_reading", "readings",  "metrics", "not_simulated",  "scenario", "rule_sets",
      "assumptions", "checksums",     "fight",     "played",  "changes"};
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

Node record_to_repeat(const std::string& scenario) {
  if (!input::fold(scenario).ends_with(".json")) return {};
  Node document = input::read_document(scenario);
  if (!document.has("rule_sets") && !document.has("scenario")) return {};
  check_keys_of(document);
  return document;
}

std::string command_of(const input::Node& record) {
  const std::string line = input::to_string(record["command"]);
  const std::vector<std::string_view> words = input::split(line, ' ');
  // It goes into the name of a folder.
  const auto is_letter = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const bool plain = words.size() > 1 && words[1].size() <= 20 && std::ranges::all_of(words[1], is_letter);
  return plain ? std::string(words[1]) : "results";
}

std::string other_maker(const Node& record) {
  const std::string version = to_string(record["version"]);
  if (!record.has("version")) return {};
  if (version != harness::version()) return "version " + version;
  return record["signature"] == Node(harness::signature()) ? "" : "another build of version " + version;
}

}  // namespace respite::api
