#include "sim/rules/clauses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/input/edit.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/counter_reader.hpp"
#include "sim/rules/forms.hpp"

namespace respite::rules {
namespace {

using input::Node;

struct Outline {
  std::string_view name;
  Group group;
  std::string_view table;
  std::string_view keys;
};

// Settings that make sense only together share a clause, so that any mix of two sets' clauses does too.
constexpr std::array kClausesOfARest{
    Outline{"timing", Group::resting, "",
            "duration counts_as wait once_in per_day again_after needs_haven needs_hit_points resume_takes"},
    Outline{"dice", Group::resting, "", "recover_dice round_dice least_dice"},
    Outline{"temporary-dice", Group::resting, "", "temporary_dice"},
    Outline{"healing", Group::resting, "", "hit_points spend_dice needs_kit"},
    Outline{"restoration", Group::resting, "", "exhaustion restores"},
    Outline{"features", Group::resting, "", "features regain_slots regain_features regain_slot_levels"},
};

constexpr std::array kOtherClauses{
    Outline{"extended-rest", Group::resting, "", "recovery_points recuperating"},
    Outline{"drains", Group::resting, "", "drains"},
    Outline{"least-healing", Group::resting, "hit_dice.", "least_healing"},
    Outline{"healing-surges", Group::resting, "hit_dice.", "surge"},
    Outline{"quality", Group::resting, "quality.", "draw wounds"},
    Outline{"exposure", Group::resting, "quality.", "exposure"},
    Outline{"exhaustion", Group::resting, "", "exhaustion"},
    Outline{"dropping", Group::dying, "dying.", "scar_from_leftover scar_per_drop exhaustion_per_drop"},
    Outline{"massive-damage", Group::dying, "dying.", "massive_damage"},
    Outline{"death-saves", Group::dying, "dying.", "death_saves dc successes_to_stabilise natural_20_wakes"},
    Outline{"failed-saves", Group::dying, "dying.",
            "failures_to_die scar_per_failure exhaustion_per_failure natural_1_failures failures_last "
            "damage_while_down"},
    Outline{"raising", Group::dying, "dying.", "raising_at_zero restoration_clears"},
};

Clause filled_in(const Outline& outline, std::string name, std::string_view table) {
  Clause clause{std::move(name), outline.group, {}};
  for (const std::string_view key : input::split(outline.keys, ' ')) {
    clause.paths.push_back(fmt::format("{}{}", table, key));
  }
  return clause;
}

void add_rest(std::vector<Clause>& clauses, std::string_view rest, bool in_both) {
  const std::string name = input::canonical(rest) + "-rest";
  if (!in_both) return clauses.push_back({name, Group::resting, {fmt::format("rests.{}", rest)}});
  for (const Outline& outline : kClausesOfARest) {
    clauses.push_back(
        filled_in(outline, fmt::format("{}-{}", name, outline.name), fmt::format("rests.{}.", rest)));
  }
}

Node without_penalties(Node counter) {
  for (const std::string_view key : names_of<Penalty>) counter.erase(key);
  for (const std::string_view key : {"while", "conditions", "levels"}) counter.erase(key);
  return counter;
}

Group group_of(const Node& trigger) {
  const auto waits_for = [&](const char* word) { return mentions(trigger["on"], word); };
  return std::ranges::any_of(
             std::array{"damage", "critical", "drop", "death", "natural", "stabilised", "waking", "turn"},
             waits_for)
             ? Group::dying
             : Group::resting;
}

/// That of the first trigger to name it.
Group group_of(const std::string& name, const Node& a, const Node& b) {
  for (const Node* const document : {&b, &a}) {
    for (const input::Member& trigger : (*document)["triggers"].members())
      if (mentions(trigger.value, name)) return group_of(trigger.value);
  }
  return Group::resting;
}

/// A counter that only one set has, and that costs nothing itself, simply goes with whatever names it. So
/// does an ailment.
void add_own_rules(std::vector<Clause>& clauses, const Node& a, const Node& b) {
  const auto add = [&](std::string_view table, const input::Member& each, std::string name, Group group) {
    const std::string path = fmt::format("{}.{}", table, input::canonical(each.key));
    if (std::ranges::any_of(clauses, [&](const Clause& other) { return other.paths.front() == path; }))
      return;
    const bool taken = name == "resting" || name == "dying" || name == "total" ||
                       std::ranges::count(clauses, name, &Clause::name) > 0;
    clauses.push_back({taken ? name + "-trigger" : std::move(name), group, {path}});
  };
  for (const Node* const document : {&a, &b}) {
    for (const input::Member& each : (*document)["counters"].members()) {
      if ((a["counters"].has(each.key) && b["counters"].has(each.key)) ||
          without_penalties(each.value) != each.value || !mentions((*document)["triggers"], each.key))
        add("counters", each, input::canonical(each.key) + "-counter", group_of(each.key, a, b));
    }
    for (const input::Member& each : (*document)["ailments"].members()) {
      if (a["ailments"].has(each.key) && b["ailments"].has(each.key))
        add("ailments", each, input::canonical(each.key) + "-ailment", group_of(each.key, a, b));
    }
    for (const input::Member& each : (*document)["triggers"].members())
      add("triggers", each, input::canonical(each.key), group_of(each.value));
  }
}

/// Brings in the counters and ailments that the mix names, less what the counters cost, which is a clause of
/// its own.
void carry_definitions(Node& mixed, const Node& from) {
  for (const std::string_view table : {"counters", "ailments"}) {
    for (const auto& [name, definition] : from[table].members()) {
      const auto names_it = [&mixed, &name](std::string_view part) { return mentions(mixed[part], name); };
      if (!mixed[table].has(name) &&
          (names_it("counters") || std::ranges::any_of(kTablesWithFormulas, names_it)))
        input::set_path(mixed, fmt::format("{}.{}", table, name),
                        table == "counters" ? without_penalties(definition) : definition);
    }
  }
}

/// Triggers act in the order written, and clauses come by their group.
void order_triggers_as(Node& mixed, const Node& lender) {
  const std::vector<input::Member>& order = lender["triggers"].members();
  if (Node* const triggers = mixed.find("triggers")) {
    std::ranges::stable_sort(triggers->members(), {}, [&](const input::Member& trigger) {
      return std::ranges::find_if(
          order, [&](const input::Member& other) { return input::same_name(other.key, trigger.key); });
    });
  }
}

/// Takes out of `events` those of a kind of rest that the mix does not have. False if none is left.
bool keep_possible(Node& events, const Node& mixed) {
  std::vector<Node> possible = input::Choices::parts(events);
  const std::size_t before = possible.size();
  std::erase_if(possible, [&](const Node& event) {
    const std::string name = input::canonical(to_string(event));
    const std::string rest = name.substr(0, name.rfind("-rest"));
    return rest != name && rest != "short" && rest != "long" && name != "interrupted-rest" &&
           !mixed["rests"].has(rest);
  });
  if (possible.size() < before) events = Node::list(possible);
  return !possible.empty();
}

void drop_impossible_events(Node& mixed) {
  if (Node* const triggers = mixed.find("triggers")) {
    Node kept = Node::table();
    for (auto [name, trigger] : triggers->members())
      if (Node* const on = trigger.find("on"); on == nullptr || keep_possible(*on, mixed))
        kept.set(name, trigger);
    *triggers = std::move(kept);
  }
  if (Node* const counters = mixed.find("counters")) {
    for (input::Member& counter : counters->members())
      if (Node* const resets = counter.value.find("resets");
          resets != nullptr && !keep_possible(*resets, mixed))
        counter.value.erase("resets");
  }
}

std::vector<Clause> every_clause(const Node& a, const Node& b) {
  std::vector<Clause> clauses;
  for (const auto& [rest, table] : b["rests"].members()) {
    if (!a["rests"].has(rest)) add_rest(clauses, rest, false);
  }
  for (const auto& [rest, table] : a["rests"].members()) add_rest(clauses, rest, b["rests"].has(rest));
  for (const Outline& outline : kOtherClauses) {
    clauses.push_back(filled_in(outline, std::string(outline.name), outline.table));
  }
  add_own_rules(clauses, a, b);
  std::ranges::stable_sort(clauses, {}, &Clause::group);
  return clauses;
}

// Exposure, unless a set says otherwise, comes with reading quality. A mix must not give it by accident.
Node with_exposure_stated(Node document) {
  if (document["quality"].has("exposure")) return document;
  input::set_path(document, "quality.exposure", reads_quality(document));
  return document;
}

bool differs(const Node& a, const Node& b, const std::string& path) {
  const Node* const in_a = input::find_path(a, path);
  const Node* const in_b = input::find_path(b, path);
  return in_a == nullptr || in_b == nullptr ? in_a != in_b : *in_a != *in_b;
}

void erase_path(Node& document, std::string_view path) {
  const std::size_t dot = path.find('.');
  if (dot == std::string_view::npos) {
    document.erase(path);
  } else if (Node* const inner = document.find(path.substr(0, dot))) {
    erase_path(*inner, path.substr(dot + 1));
  }
}

}  // namespace

std::vector<Clause> clauses_of(const Node& document) {
  std::vector<Clause> clauses = every_clause(document, document);
  for (Clause& clause : clauses) {
    std::erase_if(clause.paths,
                  [&](const std::string& path) { return input::find_path(document, path) == nullptr; });
  }
  std::erase_if(clauses, [](const Clause& clause) { return clause.paths.empty(); });
  return clauses;
}

std::vector<Clause> differing_clauses(const Node& a, const Node& b) {
  const Node first = with_exposure_stated(a);
  const Node second = with_exposure_stated(b);
  std::vector<Clause> clauses = every_clause(first, second);
  std::erase_if(clauses, [&](const Clause& clause) {
    return std::ranges::none_of(clause.paths,
                                [&](const std::string& path) { return differs(first, second, path); });
  });
  return clauses;
}

Node mix(const Node& a, const Node& b, std::span<const Clause> from_b) {
  Node mixed = with_exposure_stated(a);
  const Node lender = with_exposure_stated(b);
  for (const Clause& clause : from_b) {
    for (const std::string& path : clause.paths) {
      if (const Node* const value = input::find_path(lender, path)) {
        input::set_path(mixed, path, *value);
      } else {
        erase_path(mixed, path);
      }
    }
  }
  const auto is_trigger = [](const Clause& clause) { return clause.paths.front().starts_with("triggers."); };
  if (std::ranges::any_of(from_b, is_trigger)) order_triggers_as(mixed, b);
  drop_impossible_events(mixed);
  for (const Node* const from : {&a, &b}) carry_definitions(mixed, *from);
  // What goes without saying is left unsaid, so that a later amount by quality still brings exposure.
  Node unsaid = mixed;
  erase_path(unsaid, "quality.exposure");
  return with_exposure_stated(unsaid) == mixed ? unsaid : mixed;
}

bool is_rule_set(const input::Node& document) {
  const auto has = [&](std::string_view key) { return document.has(key); };
  return !has("stage") && (has("extends") || has("resting_from") || has("dying_from") || has("rests") ||
                           has("dying") || has("counters"));
}

}  // namespace respite::rules
