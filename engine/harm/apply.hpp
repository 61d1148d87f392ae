// What an effect does at once, whether it comes from a bite, a spell, a trap, an ailment or a rule.
#pragma once

#include <span>

#include "engine/harm/occasion.hpp"
#include "engine/world/world.hpp"

namespace respite {

struct Source {
  Creature* user = nullptr;  ///< Null unless it comes from an action.
  const Action* action = nullptr;
  std::string_view name;  ///< Of the trap, ailment or rule.
  Occasion occasion;
};

/// Everything but the effect's save and its `damage`, which belong to the blow that brings it. What lingers
/// from an action is left to the fight that it is taken in. Healing is rolled once for all the targets.
void apply(World& world, const Effect& effect, std::span<Creature* const> targets, const Source& source);

inline void apply(World& world, const Effect& effect, Creature& target, const Source& source) {
  Creature* const only = &target;
  apply(world, effect, {&only, 1}, source);
}

/// Outside a fight: pays for a helpful action and gives its effects and comforts. Its `Aim::self` strikes go
/// to the user, and each of the others to as many of `targets` as it can reach, from the front.
void use_in_camp(World& world, Creature& user, const Action& action, std::span<Creature* const> targets);

}  // namespace respite
