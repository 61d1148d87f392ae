// The small words of stat blocks.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/core/vocabulary.hpp"
#include "sim/input/text.hpp"

namespace respite::importing {

/// `expression` with <ability>, <type>, <condition>, <size>, <creature>, <count> and <dice> spelt out.
std::string with_words(std::string_view expression);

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
Conditions conditions_in(std::string_view text);
CreatureTypes creature_types_in(std::string_view text);

/// "12", "+ 4", "three", "twice". Throws `BadInput` at anything else.
int whole_number(std::string_view text);

}  // namespace respite::importing
