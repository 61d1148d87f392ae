// Scenarios written in a test.
#pragma once

#include <string>
#include <vector>

#include "sim/input/formats.hpp"
#include "sim/scenario/compiler.hpp"

namespace respite::testing {

using Edits = std::vector<std::string>;

/// A party that only ever does as it is told, and never falls ill. More tables may follow it.
inline const std::string kPlainHero = R"(
exposure = 0
tactics = { party_targets = "first", monster_targets = "first", hit_dice = "until-full", first_aid = false, retreat = "never" }
party = [{ name = "Hero", level = 4, hit_die = "d8", con = 10, hp = 100, ac = 10, attacks = [{ to_hit = 30, damage = "50" }] }]
)";

inline scenario::Documents edited(scenario::Documents documents, const Edits& edits) {
  for (const std::string& edit : edits) scenario::apply(documents, input::parse_edit(edit));
  return documents;
}

inline scenario::Documents documents_of(const std::string& toml, const Edits& edits = {}) {
  return edited(scenario::from_node(input::parse_toml(toml, "test.toml")), edits);
}

inline scenario::Compiled compiled(const scenario::Documents& documents) {
  static const scenario::Compiler compiler;
  return compiler.compile(documents);
}

inline scenario::Plan plan_of(const std::string& toml, const std::string& rules, Edits edits = {}) {
  edits.insert(edits.begin(), "rules=" + rules);
  return compiled(documents_of(toml, edits)).plans.front();
}

}  // namespace respite::testing
