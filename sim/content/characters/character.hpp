// Party members from `[[party]]` entries, by class or written out. docs/characters.md has the format.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/content/creature_reader.hpp"

namespace respite::content {

struct Character {
  std::shared_ptr<const Profile> profile;  ///< Prepared; null if anything was wrong.
  LeftOut left_out;
  int revivals = 0;               ///< Castings that raise the dead for which it carries components.
  std::vector<std::string> gear;  ///< For `show_character`, as are the rest.
  std::vector<std::string> items;
  std::vector<std::string> choices;  ///< Its subclasses, race, background and feats.
  std::vector<std::string> features;
  std::vector<std::string> spells;
};

/// What gives features, besides a class.
RESPITE_NAMED_ENUM(GrantKind, race, background, subclass, feat, item)

/// Each is a folder of data/, and a list of a scenario.
inline constexpr EnumMap<GrantKind, std::string_view> kGrantFolders{
    {"races", "backgrounds", "subclasses", "feats", "items"}};

/// What a party entry may name, besides what is built in.
struct Handbook {
  Glossary glossary;
  std::vector<input::Node> classes;   ///< The user's own. One hides a built-in class of its name.
  Edition table = Edition::of_2014;   ///< That is being played, which a member need not be of.
  std::vector<std::string> findable;  ///< Pools that loot may fill, which a character has even if empty.
  EnumMap<GrantKind, std::vector<input::Node>> grants;  ///< The user's own.
};

/// Builds one member; `count` is the caller's to repeat. `level`, if given, is the level that the character
/// has risen to from the entry's own. Safe to call from several threads.
Character build_character(const input::Node& entry, const Handbook& handbook, input::Problems& problems,
                          std::optional<int> level = {});

/// The sum of the levels in an entry's `class`, if each of its classes has one.
std::optional<int> level_by_classes(const input::Node& entry);

/// Checks the user's own classes at every level, and the keys of the rest, whether or not anybody has
/// them.
void check_classes(const Handbook& handbook, input::Problems& problems);

input::Node party_entry_schema();
input::Node class_schema();
input::Node grant_schema(GrantKind what);

}  // namespace respite::content
