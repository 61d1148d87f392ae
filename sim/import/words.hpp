// The small words of stat blocks.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/vocabulary.hpp"
#include "engine/dice/roll.hpp"
#include "sim/content/phrases.hpp"
#include "sim/input/text.hpp"

namespace respite::importing {

using content::abbreviation;

inline constexpr DamageTypes kWeapons{DamageType::bludgeoning, DamageType::piercing, DamageType::slashing};

/// Whether the words hold a number, dice, a condition, a duration or an attack.
bool bears_on_a_fight(std::string_view text);

/// "Bonus Actions", "bonus_actions" and "BonusActions" are all "bonusactions".
std::string bare(std::string_view label);

/// "a, b, c"
std::string joined(const std::vector<std::string>& names, std::string_view separator = ", ");

/// The items of "a, b and c".
std::vector<std::string_view> items_in(std::string_view list);

std::optional<bool> yes_or_no(std::string_view text);

template <NamedEnum E>
std::optional<E> named(std::string_view word) {
  const std::string folded = input::fold(word);
  for (const E value : values_of<E>) {
    if (name_of(value) == folded) return value;
  }
  return std::nullopt;
}

/// "Dex" or "dexterity".
std::optional<Ability> ability_named(std::string_view word);

DamageTypes damage_types_in(std::string_view text);
/// With the three weapon types as their nonmagical kinds.
DamageTypes only_if_nonmagical(DamageTypes types);
Conditions conditions_in(std::string_view text);
CreatureTypes creature_types_in(std::string_view text);

/// "2d6 + 3", also with a space before the "d".
Rolls rolls_in(std::string_view dice);
float mean_of(const Rolls& rolls);
/// Whether a mean in print is that of the dice, give or take rounding.
bool is_mean_of(const Rolls& rolls, std::string_view printed);

/// The first figure of a `<distance>`, up to the most that the engine plays. Metres are converted.
int feet_in(std::string_view distance);

/// "12", "+ 4", "three", "twice". Throws `BadInput` at anything else.
int whole_number(std::string_view text);

}  // namespace respite::importing
