// The features of classes and of all else that a character has. Each is read in steps, since scores must be
// settled before the figures that follow from them, and those before the actions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/content/characters/magic.hpp"
#include "sim/content/characters/scores.hpp"

namespace respite::content {

struct Feature {
  std::string name;
  input::Node table;
  std::optional<Ability> ability;  ///< Behind its DCs and spells.
  int level = 1;                   ///< In the class that it comes from, or else the character's.
  int gained_at = 1;
  int highest_spell = kMaxSpellLevel;  ///< That its class can prepare.
  int source = 0;                      ///< Shared by those of one class, race, feat or item.
  std::optional<GrantKind> from;       ///< Nothing for a class or its subclass.

  AbilityNumbers increases;
  AbilityNumbers sets;
  std::optional<Raise> raise;
  std::vector<SpellChoice> spells;
};

/// The form of a list of features, which are kept to be read later.
input::ListOf<input::Raw> feature_list(const input::Fields& fields);

/// Those of `tables` that the character has, by its level, its gear and what the entry takes away. Each
/// starts as `blank`.
std::vector<Feature> gained_features(const std::vector<input::Node>& tables, const Feature& blank,
                                     Sheet& sheet);

void add_bonuses(const std::vector<Feature>& features, Sheet& sheet);

/// Everything else but their spells, which are left in each one's `spells`.
void add_abilities(std::vector<Feature>& features, Sheet& sheet);

}  // namespace respite::content
