// `extends`, and edits to a rule set's document.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <vector>

#include "sim/input/builtin.hpp"
#include "sim/input/edit.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/clauses.hpp"
#include "sim/rules/forms.hpp"
#include "sim/rules/lineage.hpp"
#include "sim/rules/rule_set.hpp"

namespace respite::rules {
namespace {

using input::Node;

constexpr std::array<std::string_view, 4> kTablesByName{"rests", "counters", "triggers", "ailments"};
constexpr std::size_t kDepthOfAmounts = 3;  // rests.long.hit_points

// An amount that is about to get a value for one quality keeps its old value for the others.
void open_amount(Node& amount) {
  if (amount.is_table() || amount.is_nothing()) return;
  const input::Place place = amount.place();
  amount = Node::table({{std::string(kOtherwise), amount}});
  amount.set_place(place);
}

void open_amounts(Node& base, const Node& over) {
  Node* const rests = base.find("rests");
  if (rests == nullptr) return;
  for (auto& [name, rest] : rests->members()) {
    for (auto& [key, amount] : rest.members()) {
      const Node& qualities = over["rests"][name][key];
      const auto named = [&](std::string_view quality) { return qualities.has(quality); };
      if (qualities.is_table() && !std::ranges::all_of(names_of<Quality>, named)) open_amount(amount);
    }
  }
}

// `false` takes away a rest, trigger, counter or activity that a set would inherit.
void drop_what_is_off(Node& document) {
  const auto is_off = [](const input::Member& member) { return says_never(member.value); };
  for (const std::string_view key : kTablesByName)
    if (Node* const table = document.find(key)) std::erase_if(table->members(), is_off);
  for (const std::string_view key : {"recovery_points", "recuperating"}) {
    if (says_never(document[key])) document.erase(key);
  }
}

// A rest that stops counting as long does not hand on what only a long rest can have.
void drop_idle_keys(Node* rest, const Node& counts_as) {
  if (rest == nullptr || counts_as.is_nothing() || input::same_name(to_string(counts_as), "long")) return;
  for (const std::string_view key : kKeysOfLongRests) rest->erase(key);
}

// A rest, counter or trigger that is not there may be taken away, as from every rule set at once, unless it
// is nearly one that is.
void refuse_misspelt_removal(const Node& base, std::string_view table, std::string_view name,
                             const Node& value) {
  if (!says_never(value) || base[table].has(name)) return;
  std::vector<std::string> names;
  for (const input::Member& each : base[table].members()) names.push_back(each.key);
  const input::Problem problem =
      input::unknown(input::fold(table.substr(0, table.size() - 1)), name, names, value.place());
  if (!problem.suggestion.empty()) throw input::BadInput(problem);
}

void require_one_named(const Node& document, std::string_view table, std::string_view name,
                       const input::Place& place) {
  if (document[table].has(name)) return;
  std::vector<std::string> names;
  for (const input::Member& each : document[table].members()) names.push_back(each.key);
  throw input::BadInput(input::unknown(table.substr(0, table.size() - 1), name, names, place));
}

Node* rest_named(Node& document, std::string_view name) {
  Node* const rests = document.find("rests");
  return rests != nullptr ? rests->find(name) : nullptr;
}

Node resolve(Node document, Lineage& lineage);

Node load(const Node& name, Lineage& lineage) {
  Node document = input::load_document("rules", name.text(), "rule set", name.place());
  const Lineage::Step step(lineage, document, name);
  if (!document.has("name")) {
    input::require_utf8(name.text(), input::Place("the name of " + name.text()));
    document.set("name", std::filesystem::path(name.text()).stem().string());
  }
  return resolve(std::move(document), lineage);
}

// Only a part of it may be taken, and the rest would never be read.
Node load_source(const Node& name, Lineage& lineage) {
  Node document = load(name, lineage);
  if (input::find_builtin("rules", name.text()) == nullptr) refuse_misspelt_keys(document);
  return document;
}

void borrow(Node& base, const Node& lender, Group group) {
  std::vector<Clause> clauses = differing_clauses(base, lender);
  std::erase_if(clauses, [&](const Clause& clause) { return clause.group != group; });
  base = mix(base, lender, clauses);
}

Node resolve(Node document, Lineage& lineage) {
  if (!document.is_table()) document.refuse("a rule set");
  Node base = Node::table();
  if (document.has("extends")) base = load_source(document["extends"], lineage);
  if (document.has("resting_from"))
    borrow(base, load_source(document["resting_from"], lineage), Group::resting);
  if (document.has("dying_from")) borrow(base, load_source(document["dying_from"], lineage), Group::dying);
  for (const std::string_view key : {"extends", "resting_from", "dying_from"}) document.erase(key);
  for (const std::string_view key : {"name", "summary"}) base.erase(key);

  for (const std::string_view table : kTablesByName) {
    for (const auto& [name, value] : document[table].members()) {
      refuse_misspelt_removal(base, table, name, value);
      if (table != "rests" && says_never(value)) require_one_named(base, table, name, value.place());
    }
  }
  // A trigger that says when it acts is written anew, in its old place.
  for (const auto& [name, trigger] : document["triggers"].members())
    if (trigger.has("on") && base["triggers"].has(name)) base.find("triggers")->set(name, Node::table());
  for (const auto& [name, rest] : document["rests"].members()) {
    drop_idle_keys(rest_named(base, name), rest["counts_as"]);
  }
  open_amounts(base, document);
  input::merge(base, document);
  drop_what_is_off(base);
  std::ranges::stable_partition(base.members(),
                                [](const input::Member& member) { return !member.value.is_table(); });
  return base;
}

}  // namespace

Node load_rule_set(std::string_view name_or_path, const input::Place& beside) {
  Node name(name_or_path);
  name.set_place(beside);
  Lineage lineage;
  return load(name, lineage);
}

Node resolve_rule_set(Node document) {
  Lineage lineage;
  return resolve(std::move(document), lineage);
}

void edit_rule_set(Node& document, std::string_view path, const Node& value) {
  const std::vector<std::string_view> steps = input::split(path, '.');
  if (steps.size() == kDepthOfAmounts + 1 && input::same_name(steps[0], "rests")) {
    const std::string_view parent = path.substr(0, path.rfind('.'));
    if (const Node* const found = input::find_path(document, parent);
        found != nullptr && !found->is_table()) {
      Node amount = *found;
      open_amount(amount);
      input::set_path(document, parent, amount);
    }
  }

  if (input::same_name(path, "extends")) {
    throw input::BadInput(value.place(),
                          "extends cannot be changed afterwards; name another rule set instead");
  }
  for (const Group group : values_of<Group>) {
    if (!input::same_name(path, fmt::format("{}_from", name_of(group)))) continue;
    Lineage lineage;
    if (value.is_table()) refuse_misspelt_keys(value);
    return borrow(document, value.is_table() ? resolve(value, lineage) : load_source(value, lineage), group);
  }
  for (const std::string_view table : kTablesByName)
    if (steps.size() == 2 && input::same_name(steps[0], table))
      refuse_misspelt_removal(document, table, steps[1], value);
  if (steps.size() == kDepthOfAmounts && input::same_name(steps[2], "counts_as"))
    drop_idle_keys(rest_named(document, steps[1]), value);
  for (const std::string_view table : {"counters", "triggers", "ailments"})
    if (steps.size() > 2 && input::same_name(steps[0], table))
      require_one_named(document, table, steps[1], value.place());
  input::set_path(document, path, value);
  drop_what_is_off(document);
}

}  // namespace respite::rules
