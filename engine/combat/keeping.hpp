// Spells that last from one fight into the next, and the companions that come to each.
#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

/// What a fight, and the party's getting to the next, take off a spell, besides the time on the day's clock.
inline constexpr int kMinutesInAFight = 5;

/// Brings in the creature's companions, as the last fight left them.
void call_companions(Battle& battle, Creature& master);

/// As a fight begins: calls everyone's companions, and takes up the spells that have time left.
void take_up_again(Battle& battle);

/// As it ends: notes the party's spells that have a duration, and its companions' wounds.
void keep_for_later(Battle& battle);

}  // namespace respite
