// Traits and reactions that are known by their name or their wording.
#pragma once

#include <string_view>
#include <vector>

#include "sim/import/prose/move.hpp"
#include "sim/import/prose/omissions.hpp"

namespace respite::importing {

/// Sets the keys of `creature` for a standing trait, such as Pack Tactics. `heading` has its name and uses.
bool read_standing_trait(const Move& heading, std::string_view text, input::Node& creature,
                         Omissions& omissions);

/// The moves of a trait or reaction that sets itself off: an aura, a charge, a parry. Empty if it is none of
/// these.
std::vector<Move> read_triggered(const Move& heading, std::string_view text, Omissions& omissions);

}  // namespace respite::importing
