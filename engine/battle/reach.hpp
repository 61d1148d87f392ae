// Who can reach whom without a map, and how fast they move.
#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

inline bool is_aloft(const Creature& creature) {
  constexpr Conditions kGrounding = kIncapacitating | Conditions{Condition::prone, Condition::restrained};
  return creature.profile->playbook.aloft && !creature.conditions.has_any(kGrounding);
}

inline bool cannot_see(const Creature& viewer, const Creature& seen) {
  return (viewer.has(Condition::blinded) || seen.has(Condition::invisible)) && !viewer.has(Trait::blindsight);
}

/// Whether the target flies out of the reach of such an attack.
bool is_overhead(const Creature& actor, const Creature& target, Reach reach);

/// Whether distance, flight, banishment, a gullet or a charm is in the way.
bool is_obstructed(const Battle& battle, const Creature& actor, const Creature& target, Reach reach);

/// Ranks are a matter of choice, not of reach.
inline bool can_reach(const Battle& battle, const Creature& actor, const Creature& target, Reach reach) {
  return !(battle.obstructed || battle.apart) || !is_obstructed(battle, actor, target, reach);
}

/// The party leaves alone the foes that it has put out of the fight, while there are others.
bool spares_the_dormant(const Creature& attacker);

/// Feet to the nearest foe that it could fight.
int gap_to_nearest(const Creature& creature);

/// Whether it is at the foes' front, and not behind its own.
inline bool is_engaged(const Battle& battle, const Creature& creature) {
  return (in_front(creature) || allies_of(creature).front == 0) && !is_aloft(creature) &&
         (!battle.apart || gap_to_nearest(creature) == 0);
}

/// Whether a foe is close enough to spoil its ranged attacks.
inline bool is_pressed(const Battle& battle, const Creature& attacker) {
  // Sides that start within reach take the first round to come to blows.
  return battle.round > 1 && foes_of(attacker).front > 0 && is_engaged(battle, attacker);
}

/// Whether an ally who can act is in melee with the target.
bool is_flanking(const Creature& attacker, const Creature& target);

/// The foes that could strike it if it left the melee.
CreatureList opportunists(const Battle& battle, const Creature& creature);

/// Feet that it can move this turn.
int speed_of(const Creature& creature);

bool is_carried(const Creature& member);

inline bool can_run(const Creature& member) {
  return member.up() && speed_of(member) > 0 && !member.has(Condition::dominated);
}

inline bool can_be_carried(const Creature& member) {
  constexpr Conditions kFast{Condition::swallowed, Condition::grappled, Condition::petrified,
                             Condition::banished};
  return !member.can_act() && !member.conditions.has_any(kFast);
}

}  // namespace respite
