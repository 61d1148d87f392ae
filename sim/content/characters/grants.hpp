// What gives a character features besides its class: a race, a background, a subclass, a feat or an item.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/content/characters/features.hpp"

namespace respite::content {

RESPITE_NAMED_ENUM(FeatCategory, general, origin, fighting_style, epic_boon)

struct Grant {
  std::string name;  ///< With its kind: "Ring of resistance (fire)".
  input::Place named_at;
  std::vector<input::Node> features;
  input::Node gear;  ///< Laid over the class's.
  LeftOut left_out;

  // Of a race.
  Size size = Size::medium;
  int free_increases = 0;

  // Of a subclass.
  std::string character_class;
  std::optional<Ability> ability;
  input::Node magic;

  // Of a feat.
  FeatCategory category = FeatCategory::general;
  int level = 1;
  bool repeatable = false;
  Prerequisite prerequisite;

  // Of an item.
  bool attunement = false;
  std::string place;  ///< Where only one item fits.

  std::vector<std::string> only_for;  ///< Classes, or "casters"; of a feat or an item.
};

/// The words that tell a name from others: "The Oath of Devotion" is "devotion".
std::vector<std::string> telling_words(GrantKind what, std::string_view name);

/// The user's own, or else the edition's, made into the kind that the name asks for: "wood elf", "+1 shield".
/// An item may also name its weapon or armor. Throws `BadInput` for one of several kinds that names none.
std::optional<input::Node> find_grant(GrantKind what, std::string_view name, const Handbook& handbook);

/// Whether either edition has something of this name.
bool is_built_in(GrantKind what, std::string_view name);

/// From a name, a file or a table. Throws `BadInput` for a name that is not known.
Grant read_grant(GrantKind what, const input::Node& named, const Sheet& sheet);

/// The kinds that a document comes in, as written.
std::vector<std::string> kinds_of(const input::Node& document);

/// A table, made into its usual kind or else its first.
input::Node sample_of(input::Node document);

}  // namespace respite::content
