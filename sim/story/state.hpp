// How the party stands, in numbers and in words.
#pragma once

#include <string>

#include "engine/world/world.hpp"

namespace respite::story {

/// What counts as a character's state, the weightiest first. A rule set's own counters count only by what
/// they do, since another rule set has none to compare.
// clang-format off
RESPITE_NAMED_ENUM(Facet,
    life, maximum, hit_points, exhaustion, failures, successes, hit_dice, slot_levels,
    temporary_hit_points, temporary_dice, uses, ability_points, conditions)
// clang-format on
using State = EnumMap<Facet, int>;

State state_of(const Creature& member);

/// "has 37 hp", "is dying".
std::string in_words(Facet facet, int value);

/// "Wizard: 20 of 32 hp, 3 of 5 hit dice, slots 4/1/0 of 4/3/2."
std::string what_they_bring(const World& world, const Creature& member);

RESPITE_NAMED_ENUM(Reserve, hit_points, maximum, hit_dice, slot_levels)

/// The sums of the living.
struct Reserves {
  explicit Reserves(const World& world);

  /// "hp 150 of 163, hit dice 17 of 20": of the others, those that are not full.
  [[nodiscard]] std::string in_words() const;
  /// "hp 178→121, slot levels 31→22"; empty if nothing has changed.
  [[nodiscard]] std::string since(const Reserves& before) const;

  EnumMap<Reserve, int> left;
  EnumMap<Reserve, int> full;  ///< Unscarred.
};

}  // namespace respite::story
