// What every format is turned into: a stat block. What a source gives as prose is still in words, and what
// it gives as data is already in fields of its own.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/vocabulary.hpp"
#include "sim/import/move.hpp"
#include "sim/import/omissions.hpp"

namespace respite::importing {

inline constexpr std::size_t kMaxCreatures = 10'000;
inline constexpr std::size_t kMaxEntries = 200;
inline constexpr std::size_t kMaxEntryLength = 10'000;
inline constexpr std::size_t kMaxFieldLength = 2'000;
inline constexpr int kUsualSpeed = 30;

// clang-format off
RESPITE_NAMED_ENUM(Field,
    strength, dexterity, constitution, intelligence, wisdom, charisma,
    name, size, type, ac, hp, initiative, challenge, speed, senses, skills, saves, resistances, immunities,
    vulnerabilities, condition_immunities, legendary_uses, hit_dice, gear, rank, morale,
    // Of a party member.
    character_class, subclass, level, race, count, weapons, armor, shield, magic_weapons, fighting_style, spells,
    feats, items, background, edition, potions, healers_kits,
    // Known, and of no account in a fight.
    flavour)
// clang-format on

constexpr Field field_of(Ability ability) { return values_of<Field>[index_of(ability)]; }

using Scores = EnumMap<Ability, std::optional<int>>;

RESPITE_NAMED_ENUM(Gait, walk, fly, swim, climb, burrow)
using Speeds = EnumMap<Gait, std::optional<int>>;

/// The ability in a label such as "Str Save" or "wisdom_saving_throw".
std::optional<Ability> save_named(std::string_view label);

/// The field that a label or column header stands for: "Armour Class", "HP", "Str".
std::optional<Field> field_named(std::string_view label);

RESPITE_NAMED_ENUM(Section, traits, actions, bonus_actions, reactions, legendary_actions, unsupported)

/// The section under a heading such as "Bonus Actions". Lair and mythic actions are `unsupported`.
std::optional<Section> section_named(std::string_view heading);

/// Spells that are cast in the same way.
struct SpellList {
  enum class Use : std::uint8_t { at_will, daily, daily_shared, slots, unsupported };
  Use use = Use::unsupported;
  int count = 0;  ///< Uses a day, or slots.
  int level = 0;  ///< Of the slots.
  std::string names;
};

struct Casting {
  std::optional<int> level;
  std::optional<int> dc;
  std::optional<int> attack;
  std::optional<Ability> ability;
  std::vector<SpellList> lists;
};

/// A trait or action. One with no name introduces its section.
struct Entry {
  Section section = Section::actions;
  std::string name;  ///< With any limits that are printed: "Fire Breath (Recharge 5-6)".
  std::string text;

  // Given as data.
  std::string uses;  ///< "3/day", "recharge 5"
  int legendary_cost = 1;
  std::optional<Move> move;  ///< Its roll, damage and area. The text may add riders.
  int count = 0;             ///< How many times a multiattack makes it.
  Casting casting;
};

/// Of a party member.
struct Weapon {
  std::string name;
  int bonus = 0;
  bool magical = false;
  std::optional<Entry> attack;  ///< For a member that has to be written out.
  std::string item;             ///< Its own name, if it is more than its bonus.
};

struct StatBlock {
  input::Place place;
  bool is_character = false;
  EnumMap<Field, std::string> fields;  ///< As in print: "15 (natural armor)", "Dex +5, Wis +2".
  std::vector<Entry> entries;
  Omissions omissions;  ///< What the format's own reader could not use.
  std::string fault;    ///< Why the creature cannot be had at all, if it cannot.

  // Given as data, besides what the fields say.
  Scores saves;
  EnumMap<Field, DamageTypes> defences;  ///< Under `resistances`, `immunities` and `vulnerabilities`.
  Speeds speeds;
  std::optional<int> escape;
  std::vector<Weapon> weapons;

  std::string& operator[](Field field) { return fields[field]; }
  const std::string& operator[](Field field) const { return fields[field]; }
  /// Adds to a field that is a list.
  void append(Field field, std::string_view item, std::string_view separator = ", ");
};

/// The stat blocks of one file.
struct Collection {
  std::vector<StatBlock> blocks;
  std::vector<input::Problem> notes;  ///< About the file, not one creature.

  /// Adds the stat block that `read` fills; what that throws is the block's fault. Throws `BadInput` past
  /// `kMaxCreatures`.
  void add(const input::Place& place, const std::function<void(StatBlock&)>& read);
};

}  // namespace respite::importing
