// Distance, which matters until the sides meet and whenever they part. Everyone stands on one line.
#pragma once

#include "engine/combat/battle.hpp"

namespace respite {

/// Feet that it can move this turn.
int speed_of(const Creature& creature);

/// Whether a monster would go after a party that runs. Of those that can lose heart, one that is badly hurt
/// is glad to see it go, and a beast stays with any prey that is left to it.
bool gives_chase(const Creature& monster);

bool is_carried(const Creature& member);

/// What `Battle::stride` should be: 0 unless the party can keep out of its foes' reach, and means to.
int stride_to_keep(const Battle& battle);

/// Puts the foes so many feet away, and settles whether the party can keep out of their reach.
void set_distance(Battle& battle, int feet);

/// Moves a creature to where it wants to fight from. True if that took its action.
bool take_position(Battle& battle, Creature& creature);

/// For one whose action is spent: moves away, if the party is keeping its distance.
void step_back(Battle& battle, Creature& creature);

/// Spends its action on closing the distance.
void dash_ahead(Battle& battle, Creature& creature);

/// The foes that could strike it if it left the melee.
CreatureList opportunists(const Battle& battle, const Creature& creature);

/// Each of those makes one melee attack, as a reaction.
void provoke(Battle& battle, Creature& creature);

void fall_back(Creature& creature, int feet);

/// At the end of a round: if the sides have met, only their ranks matter from now on.
void join_melee(Battle& battle);

}  // namespace respite
