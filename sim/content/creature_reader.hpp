// Creatures from documents. docs/creatures.md has the format.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/creature/profile.hpp"
#include "sim/content/glossary.hpp"
#include "sim/input/fields.hpp"

namespace respite::content {

inline constexpr input::Integer kBonus{-100, 100};

/// Why a key is refused on a monster.
inline constexpr std::string_view kOnlyForCharacters =
    "acts only for a party member; a monster neither rests, lies dying nor gives first aid";

/// What a creature has that is not simulated.
struct LeftOut {
  std::vector<std::string> major;  ///< Would change a fight.
  std::vector<std::string> minor;
};

struct Monster {
  std::shared_ptr<const Profile> profile;
  LeftOut left_out;
  bool hostile = true;
  bool land = true;

  [[nodiscard]] bool fully_simulated() const { return left_out.major.empty(); }
  [[nodiscard]] bool drawable() const { return hostile && land && fully_simulated(); }
};

/// The form of a number for each ability: all six in order, or some by name.
struct ScoresForm {
  input::Integer range{1, 30};

  void read(const input::Node& node, EnumMap<Ability, int>& scores, input::Fields& fields) const;
  input::Node schema(EnumMap<Ability, int> scores, input::Fields& fields) const;
};

/// The keys that add to what a profile has: pools, traits, defences, attacks, actions and spellcasting. A
/// pool or trait that is there already is replaced. For a class feature, a race or an item.
void describe_features(input::Fields& fields, Profile& profile, const Glossary& glossary);

/// A whole stat block: name, figures and features. Scores already in `profile` are the defaults, and saves
/// follow from them. The profile still needs `prepare`.
void describe_creature(input::Fields& fields, Profile& profile, const Glossary& glossary);

/// `left_out` and `left_out_minor`, added to what is there.
void describe(input::Fields& fields, LeftOut& left_out);

/// The form of a `Monster`. Its profile is prepared, and is null if anything was wrong.
struct MonsterForm {
  const Glossary& glossary;

  void read(const input::Node& node, Monster& monster, input::Fields& fields) const;
  input::Node schema(const Monster& monster, input::Fields& fields) const;
};

/// Throws `BadInput`.
Monster read_monster(const input::Node& document, const Glossary& glossary);

int xp_for_challenge(float challenge);

}  // namespace respite::content
