// Phrases that recur within clauses. Each function takes its phrase off the front of `text`, if it is there.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/creature/effect.hpp"

namespace respite::importing {

struct Amount {
  std::vector<Damage> parts;
  bool magical = false;
  std::string doubt;  ///< Set if the words say two things, such as an average that is not that of the dice.
};

/// "7 (1d8 + 3) slashing damage", "2d6 fire damage", "1 damage", "10 (2d6 + 3)."
std::optional<Amount> take_damage(std::string_view& text);

/// "must succeed on a DC 13 Wisdom saving throw", "Wisdom Saving Throw: DC 13"
std::optional<Save> take_save(std::string_view& text);

/// "is knocked prone", "has the Blinded and Deafened conditions", "can't take reactions". Empty if there are
/// none.
Conditions take_conditions(std::string_view& text);

/// "be cursed with mummy rot". Only a built-in ailment, which is given by its place among their names.
std::optional<std::uint8_t> take_ailment(std::string_view& text);

/// "the target is a Large or smaller creature other than an undead"
std::optional<Susceptible> take_target(std::string_view& text);

}  // namespace respite::importing
