// The features of classes and races. Each is read in steps, since scores must be settled before the figures
// that follow from them, and those before the actions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/content/characters/magic.hpp"

namespace respite::content {

struct Feature {
  std::string name;
  input::Node table;
  std::optional<Ability> ability;  ///< Behind its DCs and spells.
  std::vector<SpellChoice> spells;
};

/// The form of a list of features, which are kept to be read later.
input::ListOf<input::Raw> feature_list(const input::Fields& fields);

/// Those of `tables` that the character has, by its level, its gear and what the entry takes away.
std::vector<Feature> gained_features(const std::vector<input::Node>& tables, std::optional<Ability> ability,
                                     Sheet& sheet);

/// What the features add to ability scores.
AbilityNumbers increases_of(const std::vector<Feature>& features, Sheet& sheet);

void add_bonuses(const Feature& feature, Sheet& sheet);

/// Everything else but its spells, which are left in `feature.spells`.
void add_abilities(Feature& feature, Sheet& sheet);

}  // namespace respite::content
