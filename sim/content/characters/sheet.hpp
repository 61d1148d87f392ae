// A character while it is being built.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/content/characters/character.hpp"
#include "sim/content/characters/spell_changes.hpp"

namespace respite::content {

using AbilityNumbers = EnumMap<Ability, int>;

/// The form of one ability, by its name or its first three letters.
struct OneAbility {
  static void read(const input::Node& node, Ability& ability, input::Fields& fields);
  static input::Node schema(Ability ability, input::Fields& fields);
};

RESPITE_NAMED_ENUM(Skill, athletics, acrobatics, medicine)

/// What features add to the figures that scores and gear give.
struct Bonuses {
  int hp = 0;
  int ac = 0;
  int unarmored_ac = 0;  ///< The best that any feature offers.
  int initiative = 0;
  int speed = 0;
  int death_save = 0;
  int attacks = 0;
  int melee_damage = 0;
  int ranged_to_hit = 0;
  int critical_dice = 0;
  int masteries = 0;        ///< Of so many of its weapons, from the first.
  int off_hand_damage = 0;  ///< 1 adds the modifier to the damage of a second light weapon.
  int martial_arts = 0;     ///< Sides of the die.
  int all_saves = 0;
  int checks = 0;
  int spell_attack = 0;
  int spell_dc = 0;
  int hit_die_times = 1;
  int least_death_save = 0;
  int regeneration_die = 0;
  Abilities saves;
  EnumSet<Skill> skills;
};

struct Sheet {
  const Handbook& handbook;
  input::Problems& problems;

  Profile profile;
  Character character;
  input::Variables variables;  ///< What the formulas of features may use.
  Bonuses bonuses;
  std::vector<std::pair<SpellChange, int>> spell_changes;  ///< Each with the level of its feature's class.
  std::vector<Effect> weapon_effects;                      ///< Of each hit with the weapon in hand.
  std::vector<input::Placed<std::string>> without;
  /// With more pools than this, it passes over a listed spell that would take another.
  std::size_t pool_limit = kMaxPools;

  /// Whether the entry has not taken this feature or spell away.
  [[nodiscard]] bool keeps(std::string_view name) const;
  /// Sets the variables `str` to `cha`, and `str_score` and so on, from the profile's scores.
  void define_modifiers();
};

/// The sheet's variables, with `mod`, `dc` and `attack` for a character who relies on `ability`, and
/// with the `level` of one of its classes.
input::Variables relying_on(std::optional<Ability> ability, const Sheet& sheet,
                            std::optional<int> level = {});

}  // namespace respite::content
