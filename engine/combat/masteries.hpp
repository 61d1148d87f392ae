// What weapon masteries do that is not a plain effect of a hit. Other features use the same.
#pragma once

#include "engine/battle/timing.hpp"

namespace respite {

/// Graze, half of a potent cantrip, and whatever else follows a miss.
void land_miss(Battle& battle, Creature& attacker, const Strike& strike, Creature& target);

/// The attack on a second foe, if there is one beside the first and the turn has had no such attack.
void cleave(Battle& battle, Creature& attacker, const Strike& strike, const Creature& first);

/// Breaks the target's grapples, and leaves it further to come if the sides are apart.
void push(Battle& battle, const Creature& attacker, Creature& target, int feet);

/// Draws a distant target nearer.
void reel(Battle& battle, const Creature& holder, Creature& target);

/// Ends the advantage that the attacker had earned against the target.
void spend_vex(Battle& battle, const Creature& attacker, const Creature& target);

}  // namespace respite
