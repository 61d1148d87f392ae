// Party members from `[[party]]` entries, by class or written out. docs/characters.md has the format.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/content/creature_reader.hpp"

namespace respite::content {

struct Character {
  std::shared_ptr<const Profile> profile;  ///< Prepared; null if anything was wrong.
  LeftOut left_out;
  int revivals = 0;               ///< Castings that raise the dead for which it carries components.
  std::vector<std::string> gear;  ///< For `show_character`, as are the rest.
  std::vector<std::string> features;
  std::vector<std::string> spells;
};

/// What a party entry may name, besides what is built in.
struct Handbook {
  Glossary glossary;
  std::vector<input::Node> classes;   ///< The user's own. One hides a built-in class of its name.
  Edition table = Edition::of_2014;   ///< That is being played, which a member need not be of.
  std::vector<std::string> findable;  ///< Pools that loot may fill, which a character has even if empty.
};

/// Builds one member; `count` is the caller's to repeat. `level`, if given, is the level that the character
/// has risen to from the entry's own. Safe to call from several threads.
Character build_character(const input::Node& entry, const Handbook& handbook, input::Problems& problems,
                          std::optional<int> level = {});

/// Checks the user's own classes at every level, whether or not anybody has them.
void check_classes(const Handbook& handbook, input::Problems& problems);

input::Node party_entry_schema();
input::Node class_schema();

}  // namespace respite::content
