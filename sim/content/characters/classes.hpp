// Classes as their files give them, and the levels that a character has in each.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/content/characters/features.hpp"

namespace respite::content {

struct CharacterClass {
  std::string name;
  input::Node subclass;  ///< The usual one, as is the next.
  input::Node background;
  int hit_die = 8;
  Priorities priorities;
  Prerequisite prerequisite;  ///< For multiclassing.
  std::vector<int> increases_at{4, 8, 12, 16, 19};
  Abilities saves;
  EnumSet<Skill> skills;
  std::optional<Ability> ability;
  Gear gear;
  input::Node magic;  ///< Read once the scores are known.
  std::vector<input::Node> features;
  LeftOut left_out;
};

/// A class needs the variable `level`.
void describe(input::Fields& fields, CharacterClass& character_class);

/// The user's own class of this name, or null.
const input::Node* own_class(std::string_view name, const Handbook& handbook);

/// Throws `BadInput` with the nearest name.
input::Node class_document(std::string_view name, const Handbook& handbook, const input::Place& beside = {});

struct ClassLevels {
  std::string name;
  int levels = 0;  ///< 0 for the one that takes the rest.
};

/// "paladin 3 / warlock 2", "fighter 1 / wizard", or one name or file. Throws `BadInput`.
std::vector<ClassLevels> parse_classes(std::string_view text);

/// The level in each class of a character of this level. They are taken in the order written, and any more go
/// to the class with no number, or else to the last.
std::vector<int> levels_at(const std::vector<ClassLevels>& classes, int level);

/// "d10" or 10. Throws `BadInput`.
int parse_hit_die(const input::Node& node);
/// The position of a die of these sides in `HitDice`. Throws `BadInput`.
std::size_t hit_die_position(int sides);

}  // namespace respite::content
