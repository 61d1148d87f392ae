// Which hold, gullet, sleep or fire is worth an action. Each gives a place among the lingering effects.
#pragma once

#include <cstddef>
#include <optional>

#include "engine/battle/battle.hpp"

namespace respite {

/// One on itself that would soon drop it or, `to_run`, that holds it.
std::optional<std::size_t> choose_struggle(const Battle& battle, const Creature& creature, bool to_run);

struct Release {
  std::size_t effect = 0;
  bool wakes = false;  ///< It shakes a sleeper, rather than pulling at a hold.
};
/// One on a friend who is asleep, or is down or about to be.
std::optional<Release> choose_release(const Battle& battle, const Creature& helper);

}  // namespace respite
