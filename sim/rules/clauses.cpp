#include "sim/rules/clauses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/input/edit.hpp"
#include "sim/input/text.hpp"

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
    Outline{"features", Group::resting, "", "features"},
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

std::vector<Clause> every_clause(const Node& a, const Node& b) {
  std::vector<Clause> clauses;
  for (const auto& [rest, table] : b["rests"].members()) {
    if (!a["rests"].has(rest)) add_rest(clauses, rest, false);
  }
  for (const auto& [rest, table] : a["rests"].members()) add_rest(clauses, rest, b["rests"].has(rest));
  for (const Outline& outline : kOtherClauses) {
    clauses.push_back(filled_in(outline, std::string(outline.name), outline.table));
  }
  return clauses;
}

// Exposure, unless a set says otherwise, comes with amounts by quality. A mix must not give it by accident.
Node with_exposure_stated(Node document) {
  if (document["quality"].has("exposure")) return document;
  bool by_quality = false;
  for (const input::Member& rest : document["rests"].members()) {
    for (const input::Member& setting : rest.value.members()) by_quality |= setting.value.is_table();
  }
  input::set_path(document, "quality.exposure", by_quality);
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
  // What goes without saying is left unsaid, so that a later amount by quality still brings exposure.
  Node unsaid = mixed;
  erase_path(unsaid, "quality.exposure");
  return with_exposure_stated(unsaid) == mixed ? unsaid : mixed;
}

bool is_rule_set(const input::Node& document) {
  const auto has = [&](std::string_view key) { return document.has(key); };
  return !has("stage") &&
         (has("extends") || has("resting_from") || has("dying_from") || has("rests") || has("dying"));
}

}  // namespace respite::rules
