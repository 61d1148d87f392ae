// Traits and reactions that are known by their name or their wording.
#pragma once

#include <optional>
#include <vector>

#include "sim/import/move.hpp"
#include "sim/import/prose/passage.hpp"

namespace respite::importing {

/// Sets the keys of `creature` for a standing trait, such as Pack Tactics. `heading` has its name and uses.
bool read_standing_trait(Passage& passage, const Move& heading, input::Node& creature);

/// The moves of a trait or reaction that sets itself off: an aura, a charge, a parry. Empty if it is none of
/// these.
std::vector<Move> read_triggered(Passage& passage, const Move& heading);

/// A creature moves only towards its foes, so a bonus action that does just that doubles its `speed`.
bool read_rush(Passage& passage, const Move& heading, input::Node& creature);

/// A bonus action to hide. As in the bestiary, it gives advantage half of the time, out of melee.
std::optional<Move> read_hiding(Passage& passage, const Move& heading);

}  // namespace respite::importing
