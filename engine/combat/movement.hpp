// Distance, which matters until the sides meet and whenever they part. Everyone stands on one line.
#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

/// Puts the foes so many feet away, and settles whether the party can keep out of their reach.
void set_distance(Battle& battle, int feet);

/// Moves a creature to where it wants to fight from. True if that took its action.
bool take_position(Battle& battle, Creature& creature);

/// For one whose action is spent: moves away, if the party is keeping its distance.
void step_back(Battle& battle, Creature& creature);

/// Spends its action on closing the distance.
void dash_ahead(Battle& battle, Creature& creature);

/// Each foe that could strike it as it leaves the melee makes one melee attack, as a reaction.
void provoke(Battle& battle, Creature& creature);

void fall_back(Creature& creature, int feet);

/// At the end of a round: if the sides have met, only their ranks matter from now on.
void join_melee(Battle& battle);

}  // namespace respite
