// The text of `respite list` and `respite show` for classes, races and spells.
#pragma once

#include <string>
#include <string_view>

#include "sim/content/characters/character.hpp"

namespace respite::content {

/// A line for each. `input::builtin_names` of "classes", "races" or "spells" gives the bare names.
std::string list_classes();
std::string list_races();
std::string list_spells();

/// What is simulated and what is left out. These throw `BadInput` for a name that is not known.
std::string show_class(std::string_view name, int level, const Handbook& handbook);
std::string show_race(std::string_view name, const Handbook& handbook);
std::string show_spell(std::string_view name, const Handbook& handbook);
std::string show_character(const Character& character, const Glossary& glossary);

}  // namespace respite::content
