// Features that change spells, or what earlier features gave: disciple of life, metamagic, mindless rage.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/creature/profile.hpp"
#include "sim/input/fields.hpp"

namespace respite::content {

struct SpellChange {
  // Which castings it applies to.
  std::vector<std::string> spells;
  std::vector<std::string> actions;  ///< In place of spells; "weapons" is every attack with one.
  std::string school;
  std::optional<DamageType> damage_type;
  input::Formula condition{"1"};

  /// If named, the change is a further way to cast the spell, for `costs`.
  std::string variant;
  std::vector<input::Named<input::Formula>> costs;
  bool slotless = false;  ///< Those take the place of its slot and components.

  input::Formula damage;  ///< On one roll.
  input::Formula damage_per_hit;
  input::Formula healing;
  input::Formula own_healing;
  bool maximised = false;
  bool half_on_save = false;
  bool half_on_miss = false;
  bool sustained = false;
  int later_die = 0;  ///< Sides of the damage dice of the actions that it unlocks.
  std::optional<DamageType> deals;
  std::optional<Strike> adds;
  std::optional<Timing> timing;
  std::optional<int> targets;

  input::Place place;
};

void describe(input::Fields& fields, SpellChange& change);

/// Applies the change to the profile's actions from `first` on, which are the castings of `spell`. Variants
/// are added after them. Throws `BadInput`.
void change_spell(const SpellChange& change, const input::Node& spell, Profile& profile, std::size_t first,
                  input::Variables variables);

/// Applies a change that names `actions` to those that the profile has so far. Throws `BadInput`.
void change_actions(const SpellChange& change, Profile& profile, const input::Variables& variables);

}  // namespace respite::content
