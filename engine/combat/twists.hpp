// Playing out a fight's plot.
#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

/// Brings about each twist whose moment has come. Foes who come keep a fight going that was over.
void follow_plot(Battle& battle);

/// No foe stands, and the fight goes on only because more are due.
bool is_lull(const Battle& battle);

/// A round of that, in which the party sees to its dying.
void pass_lull(Battle& battle);

}  // namespace respite
