// What every format is turned into: a stat block in plain words, not yet understood.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/vocabulary.hpp"
#include "sim/input/problems.hpp"

namespace respite::importing {

inline constexpr std::size_t kMaxCreatures = 10'000;
inline constexpr std::size_t kMaxEntries = 200;
inline constexpr std::size_t kMaxEntryLength = 10'000;
inline constexpr std::size_t kMaxFieldLength = 2'000;

// clang-format off
RESPITE_NAMED_ENUM(Field,
    strength, dexterity, constitution, intelligence, wisdom, charisma,
    name, size, type, ac, hp, initiative, challenge, speed, senses, skills, saves, resistances, immunities,
    vulnerabilities, condition_immunities, legendary_uses, hit_dice, rank,
    // Of a party member.
    character_class, subclass, level, race, count, weapons, armor, shield, magic_weapons, fighting_style, spells,
    feats, potions, healers_kits,
    // Known, and of no account in a fight.
    flavour)
// clang-format on

constexpr Field field_of(Ability ability) { return values_of<Field>[index_of(ability)]; }

/// The field that a label or column header stands for: "Armour Class", "HP", "Str".
std::optional<Field> field_named(std::string_view label);

RESPITE_NAMED_ENUM(Section, traits, actions, bonus_actions, reactions, legendary_actions, unsupported)

/// The section under a heading such as "Bonus Actions". Lair and mythic actions are `unsupported`.
std::optional<Section> section_named(std::string_view heading);

/// A trait or action.
struct Entry {
  Section section = Section::actions;
  std::string name;  ///< With its limits, as in print: "Fire Breath (Recharge 5-6)".
  std::string text;
};

struct StatBlock {
  input::Place place;
  bool is_character = false;
  EnumMap<Field, std::string> fields;  ///< As in print: "15 (natural armor)", "Dex +5, Wis +2".
  std::vector<Entry> entries;
  std::vector<std::string> omissions;  ///< What the format's own reader could not use.
  std::string fault;                   ///< Why the creature cannot be had at all, if it cannot.

  std::string& operator[](Field field) { return fields[field]; }
  const std::string& operator[](Field field) const { return fields[field]; }
  /// Adds to a field that is a list.
  void append(Field field, std::string_view item, std::string_view separator = ", ");
};

/// The stat blocks of one file.
struct Collection {
  std::vector<StatBlock> blocks;
  std::vector<input::Problem> notes;  ///< About the file, not one creature.

  /// Starts a stat block. Throws `BadInput` past `kMaxCreatures`.
  StatBlock& add(const input::Place& place);
};

}  // namespace respite::importing
