#include "sim/api/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "sim/harness/findings.hpp"
#include "sim/input/file_log.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/clauses.hpp"
#include "sim/rules/rule_set.hpp"
#include "sim/rules/show.hpp"
#include "sim/scenario/compiler.hpp"
#include "sim/scenario/gather.hpp"
#include "text/characters.hpp"

namespace respite::api {
namespace {

using input::Node;
using Lines = std::vector<std::string>;

/// One monster, or lists for a scenario to include, as `respite import` writes.
bool holds_only_creatures(const Node& document) {
  const auto is_list = [](const input::Member& member) {
    return input::find_name(member.key, scenario::kIncludedLists).has_value();
  };
  return document.has("hp") ||
         (!document.members().empty() && std::ranges::all_of(document.members(), is_list));
}

void add_section(Lines& lines, std::string_view heading, const Lines& items) {
  if (!items.empty()) lines.emplace_back(heading);
  for (const std::string& item : items) lines.push_back("  " + item);
}

/// `lines`, and then what every kind of file with creatures shows.
std::string finish(Lines lines, const scenario::Documents& documents, const scenario::Compiled& compiled) {
  Lines monsters;
  for (const Node& monster : documents.scenario["monsters"].items()) {
    monsters.push_back(to_string(monster["name"]));
    if (monster.has("hp")) monsters.back() += ", " + to_string(monster["hp"]) + " hp";
    if (monster.has("ac")) monsters.back() += ", AC " + to_string(monster["ac"]);
  }
  add_section(lines, "Monsters of its own", monsters);
  add_section(lines, "Not simulated", compiled.not_simulated);
  std::string text;
  for (const std::string& line : lines) text += terminal_safe(line) + '\n';
  return text;
}

scenario::Compiled compile(const scenario::Documents& documents, input::Problems& problems) {
  scenario::Compiled compiled = scenario::Compiler().compile(documents);
  scenario::refuse_misspelt_keys(documents);
  for (const scenario::RuleSetDocument& rule_set : documents.rule_sets)
    harness::check_counter_names(rule_set.document);
  for (const input::Problem& warning : compiled.warnings) problems.warn(warning.place, warning.cause);
  return compiled;
}

/// Reads the file as a scenario that included it would.
std::string check_creatures(const std::string& path, input::Problems& problems) {
  scenario::Documents documents =
      scenario::from_node(Node::table({{"include", path}, {"stage", Node::table()}}));
  const bool has_party = !documents.scenario["party"].items().empty();
  if (!has_party)
    documents.scenario.set("party", Node::list({Node::table({{"class", "fighter"}, {"level", 1}})}));
  const scenario::Compiled compiled = compile(documents, problems);
  Lines lines = scenario::outline(compiled.plans.front());
  lines.resize(has_party ? 1 + compiled.plans.front().party.size() : 0);
  lines.insert(lines.begin(), "creatures for a scenario to include");
  return finish(std::move(lines), documents, compiled);
}

std::string check_scenario(const std::string& path, input::Problems& problems) {
  scenario::Documents documents;
  // A rule set that cannot be loaded need not hide what is wrong with the rest.
  const bool loaded = problems.attempt(input::Place(path), [&] { documents = scenario::load(path); });
  if (!loaded) documents = scenario::load(path, {"standard"});
  const scenario::Compiled compiled = compile(documents, problems);

  Lines lines = scenario::outline(compiled.plans.front());
  lines.insert(lines.begin(), "a scenario, " + compiled.title);
  lines.emplace_back("Rule sets, the baseline first");
  for (const scenario::Plan& plan : compiled.plans) lines.push_back("  " + plan.rules);
  if (!compiled.assumptions.empty()) lines.emplace_back("Assumed");
  for (const auto& [name, value] : compiled.assumptions)
    lines.push_back(fmt::format("  {}: {}", name, value));
  return finish(std::move(lines), documents, compiled);
}

Content content_at(const std::string& path) {
  const std::string ending = input::fold(std::filesystem::path(path).extension().string());
  if (!ending.empty() && ending != ".toml" && ending != ".json") return Content::creatures;
  const Node document = input::read_document(path);
  if (holds_only_creatures(document)) return Content::creatures;
  if (rules::is_rule_set(document)) return Content::rules;
  const bool from_another_tool = ending == ".json" && !document.has("stage") && !document.has("scenario");
  return from_another_tool ? Content::creatures : Content::scenario;
}

std::string understood(const std::string& file, input::Problems& problems) {
  // A bare word might be taken for a built-in name.
  const std::string path = file.find_first_of("./") == std::string::npos ? "./" + file : file;
  const Content content = content_at(path);
  if (content == Content::creatures) return check_creatures(path, problems);
  if (content == Content::scenario) return check_scenario(path, problems);
  const std::string shown = rules::show_rule_set(path);
  harness::check_counter_names(rules::load_rule_set(path));
  return "a rule set, " + shown;
}

}  // namespace

Content content_of(const std::string& path, const Host& host) {
  const input::ReadingFrom source(*host.files);
  return content_at(path);
}

Checked check(const std::vector<std::string>& files, const Host& host) {
  const input::ReadingFrom source(*host.files);
  Checked checked;
  input::Problems& problems = checked.problems;
  for (const std::string& name : files) {
    CheckedFile& file = checked.files.emplace_back(CheckedFile{name});
    problems.attempt(input::Place(name), [&] {
      const std::size_t before = problems.count();
      const input::FileLog log;
      std::string reading = understood(name, problems);
      file.files_read = log.paths();
      if (problems.count() == before) file.reading = std::move(reading);
    });
  }
  return checked;
}

}  // namespace respite::api
