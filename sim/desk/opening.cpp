// Examples and users' files, as set-ups, creatures or results.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "sim/api/check.hpp"
#include "sim/api/import.hpp"
#include "sim/api/results.hpp"
#include "sim/content/editions.hpp"
#include "sim/content/show.hpp"
#include "sim/desk/questions.hpp"
#include "sim/harness/result_files.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"

namespace respite::desk {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

/// Where the caller puts the files to open, apart from those of the set-up.
const std::string kOpened = "opened/";

std::string rule_extending(const std::string& name) {
  return "# Whatever is not written here is as in the rule set that this one extends.\n" +
         input::to_toml(Node::table({{"name", "variant"}, {"extends", name}}));
}

/// The rule sets that a scenario names, one to an item.
std::vector<Node> rules_of(const Node& scenario) {
  std::vector<Node> entries;
  for (const Node& entry : input::as_list(scenario["rules"])) {
    if (entry.is_text()) {
      for (const std::string_view name : input::split(entry.text(), ',')) entries.emplace_back(name);
    } else {
      entries.push_back(entry);
    }
  }
  return entries;
}

/// The scenario, with the set-up's rule as its first variant.
std::string playing_the_rule(const std::string& text) {
  Node scenario = input::parse_toml(text, kScenarioFile);
  std::vector<Node> entries = rules_of(scenario);
  if (entries.size() < 2) {
    const bool of_2014 = content::edition_of(scenario, Edition::of_2014) == Edition::of_2014;
    entries = {of_2014 ? "standard" : "standard-2024", {}};
  }
  entries[1] = kRuleFile;
  scenario.set("rules", Node::list(entries));
  return input::rewritten(text, scenario);
}

std::string toml_of(const std::string& path) {
  return input::fold(path).ends_with(".json") ? input::to_toml(input::read_document(path))
                                              : input::read_file(path);
}

/// Its name in results was its file's, unless it gives one.
std::string rule_in(const std::string& name) {
  const std::string text = toml_of(kOpened + name);
  Node rule = input::parse_toml(text, name);
  if (!rule.has("name") && name != kRuleFile) rule.set("name", fs::path(name).stem().string());
  return input::rewritten(text, rule);
}

std::string scenario_in(const std::string& name) {
  const Node document = input::read_document(kOpened + name);
  if (!document.has("rule_sets")) return toml_of(kOpened + name);
  Node scenario = document["scenario"];
  scenario.set("rules", document["rule_sets"]);
  return input::to_toml(scenario);
}

/// The files to lay over the present set-up's, to make a new one.
Node setup_of(const Names& names, const std::string& scenario, std::string rule) {
  Node files = Node::table();
  if (!scenario.empty()) {
    const std::string text = scenario_in(scenario);
    const std::vector<Node> entries = rules_of(input::parse_toml(text, scenario));
    const Node variant = entries.empty() ? Node() : entries[entries.size() > 1 ? 1 : 0];
    if (variant.is_text() && std::ranges::count(names, variant.text()) > 0) rule = variant.text();
    if (variant.is_table()) files.set(kRuleFile, input::to_toml(variant));
    if (variant.is_text() && rule.empty()) {
      if (input::find_builtin("rules", variant.text()) == nullptr && variant.text() != kRuleFile) {
        throw input::BadInput(input::Place(scenario), fmt::format("it names {}; open the two together",
                                                                  input::in_quotes(variant.text())));
      }
      if (variant.text() != kRuleFile) files.set(kRuleFile, rule_extending(variant.text()));
    }
    files.set(kScenarioFile, playing_the_rule(text));
  }
  if (!rule.empty()) files.set(kRuleFile, rule_in(rule));
  for (const std::string& name : names) {
    if (name != scenario && name != rule && name != kScenarioFile && name != kRuleFile)
      files.members().push_back({name, input::read_file(kOpened + name)});
  }
  return files;
}

/// From what the engine will play, and not from the file.
Node as_played(const Node& monster) {
  const Names ailments = input::builtin_names("ailments");
  Node text;
  input::Problems().attempt({}, [&] {
    const content::Monster read = content::read_monster(monster, {.ailments = ailments});
    text = content::show(*read.profile, read.left_out, ailments);
  });
  return text;
}

Node creatures_in(Names paths, const api::Host& host) {
  constexpr std::size_t kMostShown = 20;
  for (std::string& path : paths) path.insert(0, kOpened);
  const api::ImportedCreatures imported = api::import_creatures(paths, host);
  const Node document = input::parse_toml(imported.toml, {});
  Node understood = Node::list();
  for (const std::string_view list : {"monsters", "party"}) {
    for (const Node& creature : document[list].items()) {
      Node shown =
          list == "monsters" && understood.items().size() < kMostShown ? as_played(creature) : Node();
      understood.push_back(
          Node::table({{"name", to_string(creature[creature.has("name") ? "name" : "class"])},
                       {"isMonster", list == "monsters"},
                       {"text", shown.is_text() ? shown.text() : input::to_toml(creature)}}));
    }
  }
  return Node::table({{"toml", imported.toml},
                      {"understood", understood},
                      {"notes", to_node(imported.notes)},
                      {"leftOut", to_node(imported.left_out)}});
}

}  // namespace

Node start(const Node& question, const api::Host& /*host*/) {
  Node files = Node::table();
  if (question.has("rule")) files.set(kRuleFile, rule_extending(question["rule"].text()));
  if (question.has("scenario")) {
    const input::BuiltinFile* const file = input::find_builtin("scenarios", question["scenario"].text());
    if (file == nullptr) question["scenario"].refuse("a built-in scenario");
    files.set(kScenarioFile, playing_the_rule(std::string(file->text)));
  }
  return files;
}

Node open(const Node& question, const api::Host& host) {
  const Names names = texts_in(question["names"]);
  const auto has = [&](std::string_view name) { return std::ranges::count(names, name) > 0; };
  const std::string record(harness::kRecordFile);
  if (has(record) &&
      std::ranges::any_of(names, [](const std::string& name) { return name.ends_with(".csv"); })) {
    return Node::table({{"report", api::report(api::open_results(kOpened, host), api::ReportFormat::html)},
                        {"setup", setup_of({}, record, {})}});
  }
  std::string scenario;
  std::string rule;
  for (const std::string& name : names) {
    // A file with no ending may be anything that was copied and saved.
    const api::Content content =
        fs::path(name).has_extension() ? api::content_of(kOpened + name, host) : api::Content::creatures;
    if (content == api::Content::rules && (rule.empty() || name == kRuleFile)) rule = name;
    if (content != api::Content::scenario) continue;
    // Settings, classes and the like are none of the three, and pass for scenarios.
    if (scenario.empty() || input::read_document(kOpened + name).has("stage")) scenario = name;
  }
  if (!scenario.empty() || !rule.empty()) return Node::table({{"setup", setup_of(names, scenario, rule)}});
  return Node::table({{"creatures", creatures_in(names, host)}});
}

}  // namespace respite::desk
