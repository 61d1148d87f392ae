#include "sim/scenario/documents.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <span>

#include "sim/content/characters/character.hpp"
#include "sim/content/editions.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/clauses.hpp"
#include "sim/rules/forms.hpp"
#include "sim/rules/rule_set.hpp"
#include "sim/rules/setting.hpp"
#include "sim/scenario/choices.hpp"
#include "sim/scenario/gather.hpp"

namespace respite::scenario {
namespace {

using input::BadInput;
using input::Node;
using input::same_name;

/// Each entry is a name or file, or several with commas between them, or a table.
std::vector<RuleSetDocument> load_rule_sets(const Node& entries) {
  input::Problems problems;
  std::vector<RuleSetDocument> sets;
  const auto add = [&](Node document) {
    const std::string given = input::to_string(document["name"]);
    if (input::trim(given).empty()) throw BadInput(document["name"].place(), "name: a rule set needs one");
    std::string name = given;
    const auto taken = [&](const RuleSetDocument& other) { return same_name(other.name, name); };
    for (int copy = 2; std::ranges::any_of(sets, taken); ++copy) name = fmt::format("{}-{}", given, copy);
    sets.push_back({std::move(name), std::move(document)});
  };
  for (const Node& entry : input::as_list(entries, kMaxRuleSets)) {
    if (entry.is_table()) {
      problems.attempt(entry.place(), [&] { add(rules::resolve_rule_set(entry)); });
      continue;
    }
    for (const std::string_view name : input::split(entry.text(), ',')) {
      if (sets.size() == kMaxRuleSets)
        throw BadInput(entry.place(), fmt::format("a run may have at most {} rule sets", kMaxRuleSets));
      problems.attempt(entry.place(), [&] { add(rules::load_rule_set(name, entry.place())); });
    }
  }
  problems.throw_if_any();
  if (sets.empty()) throw BadInput(entries.place(), "rules: there must be at least one rule set");
  return sets;
}

Node usual_rule_sets(const Node& scenario, const std::vector<input::Edit>& coming) {
  Edition edition = content::edition_of(scenario, Edition::of_2014);
  for (const input::Edit& edit : coming)
    edition = content::edition_of(Node::table({{edit.path, edit.value}}), edition);
  return edition == Edition::of_2014 ? Node::list({"standard", "revised"})
                                     : Node::list({"standard-2024", "revised-2024"});
}

/// What follows `head` and a dot in `path`, or "" if it is the whole path.
std::optional<std::string_view> after(std::string_view head, std::string_view path) {
  if (same_name(head, path)) return "";
  // A rule set's name may itself have dots.
  for (std::size_t dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.', dot + 1)) {
    if (same_name(head, path.substr(0, dot))) return path.substr(dot + 1);
  }
  return std::nullopt;
}

/// The path within this rule set, if `path` reaches it.
std::optional<std::string_view> within(const RuleSetDocument& set, std::string_view path) {
  const auto rest = after("rules", path) ? after("rules", path) : after(set.name, path);
  return rest && !rest->empty() ? rest : std::nullopt;
}

/// Refuses a path that goes on as one into a rule set does, and starts with nearly the name of one.
void refuse_misspelt_set(const std::vector<RuleSetDocument>& sets, std::string_view path) {
  const std::vector<std::string_view> steps = input::split(path, '.');
  if (steps.size() < 2) return;
  std::vector<std::string> names;
  for (const auto& [name, document] : sets) {
    if (document[steps[1]].is_table()) names.push_back(name);
  }
  if (names.empty()) return;
  names.emplace_back("rules");
  const input::Problem problem = input::unknown("rule set", steps[0], names);
  if (!problem.suggestion.empty()) throw BadInput(problem);
}

/// Refuses a path that starts with the name of a rule set's file, when the set has another.
void refuse_file_name(const std::vector<RuleSetDocument>& sets, std::string_view path) {
  for (const RuleSetDocument& set : sets) {
    const std::filesystem::path file(set.document.place().file());
    for (const std::filesystem::path& head : {file, file.filename(), file.stem()}) {
      const auto rest = after(head.string(), path);
      if (!rest || same_name(head.string(), set.name) || !set.document.has(input::split(*rest, '.').front()))
        continue;
      throw BadInput(input::Problem{
          {},
          fmt::format("the rule set in {} is named {}", file.string(), input::in_quotes(set.name)),
          fmt::format("{}.{}", input::canonical(set.name), *rest)});
    }
  }
}

int days_of(const Node& stage) {
  if (stage.has("days")) return Days{}.parse(stage["days"]);
  return stage.has("fights") ? kQuestDays : 1;
}

/// Cuts the scenario short, or lengthens its last stage that is not downtime.
void set_days(Node& scenario, const Node& value) {
  int left = Days{}.parse(value);
  Node* const list = scenario.find("stage");
  if (list == nullptr || list->items().empty()) return;
  std::vector<Node>& stages = list->items();
  for (auto stage = stages.begin(); stage != stages.end(); ++stage) {
    if (days_of(*stage) >= left) {
      stage->set("days", placed_as(left, value));
      stages.erase(stage + 1, stages.end());
      return;
    }
    left -= days_of(*stage);
  }
  const auto active = std::find_if(stages.rbegin(), stages.rend(),
                                   [](const Node& stage) { return stage["downtime"] != Node(true); });
  Node& stage = active != stages.rend() ? *active : stages.back();
  stage.set("days", placed_as(days_of(stage) + left, value));
}

/// Newcomers are of the level of the first member.
void set_party(Node& scenario, const Node& value) {
  const Node former = scenario["party"];
  const bool names = value.is_text() && !std::filesystem::path(value.text()).has_extension();
  scenario.set("party", names ? party_from_text(value, former) : value);
  if (former.items().empty()) return;
  const Node& first = former.items().front();
  if (const auto level = content::level_by_classes(first)) scenario.set("level", *level);
  if (first.has("level")) scenario.set("level", first["level"]);
}

/// Makes room for a change to one part of a stage's `quality`, or of its refuge's.
void open_quality(Node& scenario, std::span<const std::string_view> steps) {
  if (steps.size() < 4 || !same_name(steps[0], "stage")) return;
  const bool of_refuge = same_name(steps[2], "refuge");
  const std::span<const std::string_view> keys = steps.subspan(of_refuge ? 3 : 2);
  const Node* const chosen = input::find_path(scenario, fmt::format("stage.{}", steps[1]));
  if (chosen == nullptr || !same_name(keys.front(), "quality")) return;
  for (Node& stage : scenario.find("stage")->items()) {
    if (steps[1] != "*" && &stage != chosen) continue;
    const bool own = of_refuge && stage["refuge"].has("quality");
    Node quality = own ? stage["refuge"]["quality"] : stage["quality"];
    if (quality.is_nothing()) quality.set_place(stage.place());
    rules::open_setting(quality, keys.subspan(1));
    input::set_path(stage, of_refuge ? "refuge.quality" : "quality", quality);
  }
}

/// Where one word stands for a table, writes the table, so that a part of it can be changed.
void spell_out(Node& scenario, std::string_view path) {
  const std::vector<std::string_view> steps = input::split(path, '.');
  open_quality(scenario, steps);
  Node* const word = steps.size() > 1 ? scenario.find(steps[0]) : nullptr;
  const bool exposure = same_name(steps[0], "exposure");
  if (word == nullptr || word->is_table() || !(exposure || same_name(steps[0], "afterwards"))) return;
  const bool no_risk = exposure && rules::is_unused(*word);
  *word = placed_as(no_risk ? Node::table({{"squalid", 0}, {"poor", 0}}) : Node::table(), *word);
}

/// The path that a short cut stands for.
std::string in_full(std::string_view path) {
  if (same_name(path, "level")) return "party.*.level";
  return after("quality", path) ? fmt::format("stage.*.{}", path) : std::string(path);
}

void edit_scenario(Node& scenario, const input::Edit& edit) {
  if (same_name(edit.path, "days")) return set_days(scenario, edit.value);
  if (same_name(edit.path, "party")) return set_party(scenario, edit.value);
  const std::string_view head = input::split(edit.path, '.').front();
  if (input::find_builtin("rules", head) != nullptr)
    throw BadInput(fmt::format("{} is not one of this run's rule sets", input::in_quotes(head)));
  const std::string path = in_full(edit.path);
  spell_out(scenario, path);
  input::set_path(scenario, path, edit.value);
}

}  // namespace

Documents load(std::string_view scenario, const std::vector<std::string>& rules,
               const std::vector<input::Edit>& coming) {
  const std::string_view name = scenario.empty() ? kDefaultScenario : scenario;
  Node document = input::load_document("scenarios", name, "scenario");
  if (!document.has("party") && rules::is_rule_set(document)) {
    throw BadInput(input::Place(name),
                   fmt::format("this is a rule set, not a scenario; use --rules standard,{}", name));
  }
  if (!document.has("name") && !document.has("scenario") && document.is_table())
    document.set("name", std::filesystem::path(name).stem().string());
  return from_node(document, rules, coming);
}

Documents from_node(const Node& scenario, const std::vector<std::string>& rules,
                    const std::vector<input::Edit>& coming) {
  if (!scenario.is_table()) scenario.refuse("a scenario");
  const bool earlier_run = scenario["scenario"].is_table() && scenario.has("rule_sets");
  Node sets = scenario[earlier_run ? "rule_sets" : "rules"];
  if (!rules.empty()) {
    for (const Node& replaced : input::as_list(sets)) rules::refuse_misspelt_keys(replaced);
    sets = Node::list({rules.begin(), rules.end()});
    sets.set_places(input::Place("--rules"));
  }
  if (sets.is_nothing()) sets = usual_rule_sets(scenario, coming);

  Documents documents{earlier_run ? scenario["scenario"] : scenario};
  documents.scenario.erase("rules");
  input::Problems problems;
  problems.attempt({}, [&] { gather(documents.scenario, documents.unread); });
  problems.attempt({}, [&] { documents.rule_sets = load_rule_sets(sets); });
  problems.throw_if_any();
  return documents;
}

void apply(Documents& documents, const input::Edit& edit) {
  input::Problems problems;
  problems.attempt(edit.value.place(), [&] {
    if (same_name(edit.path, "rules")) {
      documents.rule_sets = load_rule_sets(edit.value);
      return;
    }
    // "mine.toml.dying.dc" would otherwise be taken for a path within the set "mine".
    const auto reaches = [&](const RuleSetDocument& set) {
      const auto path = within(set, edit.path);
      return path && !after("toml", *path) && !after("json", *path);
    };
    if (!documents.scenario.has(input::split(edit.path, '.').front()) &&
        std::ranges::none_of(documents.rule_sets, reaches))
      refuse_file_name(documents.rule_sets, edit.path);
    bool in_rules = false;
    for (RuleSetDocument& set : documents.rule_sets) {
      const auto path = within(set, edit.path);
      if (path) rules::edit_rule_set(set.document, *path, edit.value);
      in_rules |= path.has_value();
    }
    if (in_rules) return;
    if (!documents.scenario.has(input::split(edit.path, '.').front()))
      refuse_misspelt_set(documents.rule_sets, edit.path);
    edit_scenario(documents.scenario, edit);
    gather(documents.scenario, documents.unread);
  });
  problems.throw_if_any();
}

Documents edited(Documents documents, const std::vector<input::Edit>& edits) {
  for (const input::Edit& edit : edits) apply(documents, edit);
  return documents;
}

Node value_at(const Documents& documents, std::string_view path) {
  const auto found = [](const Node* node) { return node != nullptr ? *node : Node{}; };
  // The last, since the baseline is the one least likely to have the setting.
  const auto set = std::find_if(documents.rule_sets.rbegin(), documents.rule_sets.rend(),
                                [&](const RuleSetDocument& each) { return within(each, path).has_value(); });
  if (set != documents.rule_sets.rend()) return found(input::find_path(set->document, *within(*set, path)));
  if (!same_name(path, "days")) return found(input::find_path(documents.scenario, in_full(path)));
  int days = 0;
  for (const Node& stage : documents.scenario["stage"].items()) days += days_of(stage);
  return days;
}

Node to_node(const Documents& documents) {
  Node sets = Node::list();
  for (const auto& [name, document] : documents.rule_sets) sets.push_back(document).set("name", name);
  return Node::table({{"scenario", documents.scenario}, {"rule_sets", sets}});
}

std::vector<BuiltinScenario> builtin_scenarios() {
  std::vector<BuiltinScenario> scenarios;
  for (const input::BuiltinFile& file : input::builtin_files("scenarios"))
    scenarios.push_back({std::string(file.name), file.parse()["summary"].text()});
  return scenarios;
}

}  // namespace respite::scenario
