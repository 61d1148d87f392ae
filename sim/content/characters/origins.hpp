// Classes and races as their files give them: data/classes, data/races.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/content/characters/features.hpp"

namespace respite::content {

RESPITE_NAMED_ENUM(Skill, athletics, acrobatics, medicine)

struct CharacterClass {
  std::string name;
  std::string subclass;
  int hit_die = 8;
  std::vector<Ability> priorities;  ///< All six, the most wanted first.
  std::vector<int> increases_at{4, 8, 12, 16, 19};
  Abilities saves;
  EnumSet<Skill> skills;
  std::optional<Ability> ability;
  Gear gear;
  input::Node magic;  ///< Read once the scores are known.
  std::vector<input::Node> features;
  LeftOut left_out;
};

struct Race {
  std::string name;
  Size size = Size::medium;
  int free_increases = 0;
  std::vector<input::Node> features;
  LeftOut left_out;
};

/// A class needs the variable `level`.
void describe(input::Fields& fields, CharacterClass& character_class);
void describe(input::Fields& fields, Race& race);

/// These throw `BadInput` with the nearest name. A race may go by its last word: "dwarf".
input::Node class_document(std::string_view name, const Handbook& handbook, const input::Place& beside = {});
input::Node race_document(std::string_view name, const input::Place& beside = {});

/// "d10" or 10. Throws `BadInput`.
int parse_hit_die(const input::Node& node);
/// The position of a die of these sides in `HitDice`. Throws `BadInput`.
std::size_t hit_die_position(int sides);

/// The standard array in the class's order, with the race's increases and those that the level has brought.
AbilityNumbers standard_scores(const CharacterClass& character_class, int level, const AbilityNumbers& racial,
                               int free_increases);

}  // namespace respite::content
