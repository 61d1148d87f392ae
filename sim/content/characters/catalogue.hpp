// The text of `respite list` and `respite show` for classes, spells and all else that a character may have.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/content/characters/character.hpp"

namespace respite::content {

/// A line for each. `content_names` gives the bare names of classes and spells.
std::string list_classes(Edition edition = Edition::of_2014);
std::string list_spells(Edition edition = Edition::of_2014);
std::string list_grants(GrantKind what, Edition edition = Edition::of_2014);

/// Those of 2014 are listed under 2024 only if they are items, though the rest can be played there too.
std::vector<std::string> grant_names(GrantKind what, Edition edition);

/// What is simulated and what is left out. These throw `BadInput` for a name that is not known.
std::string show_class(std::string_view name, int level, const Handbook& handbook);
std::string show_grant(GrantKind what, std::string_view name, int level, const Handbook& handbook);
std::string show_spell(std::string_view name, const Handbook& handbook);
std::string show_character(const Character& character, const Glossary& glossary);

}  // namespace respite::content
