// Ability scores: the standard array, what raises them, and what asks for 13.
#pragma once

#include <string>
#include <vector>

#include "sim/content/characters/sheet.hpp"

namespace respite::content {

inline constexpr int kHighestScore = 20;

/// All six abilities, the most wanted first.
using Priorities = std::vector<Ability>;

/// Those that are named, and then the rest.
Priorities completed(Priorities first, const Priorities& rest = {});

/// Of each set of abilities, one must be 13 or more.
struct Prerequisite {
  std::vector<Abilities> sets;

  /// "strength or dexterity", for the first set that falls short; or nothing.
  [[nodiscard]] std::string unmet_by(const AbilityNumbers& scores) const;
};

/// The key `prerequisite`.
void describe(input::Fields& fields, Prerequisite& prerequisite);

/// Increases that the character places: each of `by` goes to another ability.
struct Raise {
  Abilities among;  ///< None for any.
  std::vector<int> by{1};
  int up_to = kHighestScore;
};

void describe(input::Fields& fields, Raise& raise);

/// The standard array in this order, with a race's increases.
AbilityNumbers standard_scores(const Priorities& order, const AbilityNumbers& racial, int free_increases);

/// To the most wanted abilities that have room.
void raise_scores(AbilityNumbers& scores, const Raise& raise, const Priorities& priorities);

/// Two points. The first goes to the best ability below 20; the second to the best that it would raise to a
/// higher modifier, or else after the first.
void improve(AbilityNumbers& scores, const Priorities& priorities);

}  // namespace respite::content
