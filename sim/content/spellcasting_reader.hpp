// A monster's table of spells.
#pragma once

#include "engine/creature/profile.hpp"
#include "sim/content/glossary.hpp"
#include "sim/input/fields.hpp"

namespace respite::content {

/// Gives the profile the slots, and the actions of the spells.
void describe_spellcasting(input::Fields& fields, Profile& profile, const Glossary& glossary);

}  // namespace respite::content
