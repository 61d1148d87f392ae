// Spells from documents: data/spells/NAME.toml, or the user's own.
#pragma once

#include <span>
#include <string_view>

#include "engine/creature/profile.hpp"
#include "sim/content/glossary.hpp"
#include "sim/input/formula.hpp"

namespace respite::content {

struct Caster {
  int level = 1;
  int proficiency = 2;
  int modifier = 0;
  int dc = 10;
  int attack = 2;
  input::Variables more;  ///< For formulas, besides those that the figures above give.
};

/// How a spell is paid for.
struct Payment {
  bool innate = false;  ///< No slot and no component. False: the slots in the profile's pools.
  Cost cost;            ///< Of an innate spell; no pool for one cast at will.
  int level = 0;        ///< Of an innate spell, if above its own.
};

/// The user's spell of this name, or else the built-in one, parsed once; null if there is none.
const input::Node* find_spell(std::string_view name, const Glossary& glossary);

/// The same, but throws `BadInput` with the nearest name.
const input::Node& spell_named(std::string_view name, const Glossary& glossary);

/// Adds the spell's actions to a profile whose slots and pools are in place, and returns them for the caller
/// to adjust. There are none if the profile has no slot for it.
std::span<Action> add_spell(Profile& profile, const input::Node& spell, const Caster& caster,
                            const Glossary& glossary, input::Problems& problems, const Payment& payment = {});

/// Checks the user's own spells, whether or not anybody casts them.
void check_spells(const Glossary& glossary, input::Problems& problems);

input::Node spell_schema();

}  // namespace respite::content
