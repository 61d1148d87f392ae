// Who can reach whom without a map, and whom they pick.
#pragma once

#include "engine/combat/battle.hpp"
#include "engine/creature/appraisal.hpp"

namespace respite {

inline Targeting targeting_of(const Battle& battle, const Creature& attacker) {
  return attacker.sides_with_party() ? battle.world.tactics.party_targets
                                     : battle.world.tactics.monster_targets;
}

inline bool is_aloft(const Creature& creature) {
  constexpr Conditions kGrounding = kIncapacitating | Conditions{Condition::prone, Condition::restrained};
  return creature.profile->playbook.aloft && !creature.conditions.has_any(kGrounding);
}

/// Whether the target flies out of the reach of such an attack.
bool is_overhead(const Creature& actor, const Creature& target, Reach reach);

/// Whether distance, flight, banishment, a gullet or a charm is in the way.
bool is_obstructed(const Battle& battle, const Creature& actor, const Creature& target, Reach reach);

/// Ranks are a matter of choice, not of reach.
inline bool can_reach(const Battle& battle, const Creature& actor, const Creature& target, Reach reach) {
  return !(battle.obstructed || battle.apart) || !is_obstructed(battle, actor, target, reach);
}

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

/// Whether the effect could do anything to the target, as far as anyone can tell beforehand.
bool is_susceptible(const Creature& target, const Effect& effect);

/// Chooses a foe afresh for an ordinary attack; null if none is in reach.
Creature* search_for_target(Battle& battle, Creature& attacker, Reach reach);

/// The foe that an ordinary attack goes to: the one it has turned on already, while that one stands.
inline Creature* pick_target(Battle& battle, Creature& attacker, Reach reach) {
  Creature* const kept = battle.turn.targets[reach];
  if (kept != nullptr && kept->fight.standing && !is_dormant(*kept) &&
      can_reach(battle, attacker, *kept, reach))
    return kept;
  return search_for_target(battle, attacker, reach);
}

/// A dying character, if the monster is minded to strike one now.
Creature* pick_fallen(Battle& battle, const Creature& monster, Reach reach);

/// While it lasts, foes beyond the strike's range are out of reach.
class Aiming {
 public:
  Aiming(Battle& battle, const Strike& strike) : turn_(battle.turn) {
    if (strike.reach == Reach::ranged) turn_.range = strike.range;
  }
  Aiming(const Aiming&) = delete;
  Aiming& operator=(const Aiming&) = delete;
  ~Aiming() { turn_.range = kMaxFeet; }

 private:
  Turn& turn_;
};

inline Creature* pick_attack_target(Battle& battle, Creature& attacker, const Strike& strike) {
  const Aiming aiming(battle, strike);
  Creature* const fallen =
      battle.world.tactics.strike_fallen > 0 ? pick_fallen(battle, attacker, strike.reach) : nullptr;
  return fallen != nullptr ? fallen : pick_target(battle, attacker, strike.reach);
}

/// Whether the target is in the condition that the strike needs.
bool is_ready_for(const Battle& battle, const Creature& attacker, const Strike& strike,
                  const Creature& target);

/// Whether a choosy strike has something to gain from this foe.
bool suits(const Battle& battle, const Creature& attacker, const Strike& strike, const Creature& target);

/// The most dangerous foe that a choosy strike suits, or null.
Creature* pick_victim(Battle& battle, Creature& attacker, const Strike& strike);

// The same two for weighing options: they roll no dice, and take the first foe for one picked at random.
const Creature* likely_target(Battle& battle, Creature& attacker, Reach reach);
const Creature* likely_victim(Battle& battle, Creature& attacker, const Strike& strike);

/// Everyone that a strike at several foes catches.
void catch_foes(Battle& battle, Creature& attacker, const Strike& strike, CreatureList& caught);

/// Whether the ally has what the effect would give, from anyone.
bool has_boon(const Battle& battle, const Creature& user, const Effect& effect, const Creature& ally);

/// The allies who gain most from a helpful strike; `patient`, if given, comes first.
void pick_allies(Battle& battle, Creature& user, const Strike& strike, Creature* patient,
                 CreatureList& chosen);

}  // namespace respite
