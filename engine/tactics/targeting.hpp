// Whom a creature picks. A pick that is left to chance rolls the world's dice, and changes nothing else.
#pragma once

#include "engine/battle/reach.hpp"
#include "engine/creature/appraisal.hpp"

namespace respite {

inline Targeting targeting_of(const Battle& battle, const Creature& attacker) {
  return attacker.sides_with_party() ? battle.world.tactics.party_targets
                                     : battle.world.tactics.monster_targets;
}

inline bool is_by_chance(Targeting targeting) {
  return targeting == Targeting::random || targeting == Targeting::nearest;
}

/// The foe that it has turned on already, while that one stands; or else null.
inline Creature* kept_target(const Battle& battle, const Creature& attacker, Reach reach) {
  Creature* const kept = battle.turn.targets[reach];
  return kept != nullptr && kept->fight.standing && !is_dormant(*kept) &&
                 can_reach(battle, attacker, *kept, reach)
             ? kept
             : nullptr;
}

/// Chooses a foe afresh for an ordinary attack; null if none is in reach.
Creature* search_for_target(const Battle& battle, const Creature& attacker, Reach reach);

/// A dying character, if the monster is minded to strike one now.
Creature* pick_fallen(const Battle& battle, const Creature& monster, Reach reach);

/// Whether a choosy strike has something to gain from this foe.
bool suits(const Battle& battle, const Creature& attacker, const Strike& strike, const Creature& target);

/// The most dangerous foe that a choosy strike suits, or null.
Creature* pick_victim(const Battle& battle, const Creature& attacker, const Strike& strike);

// For weighing options, these two roll no dice, and take the first foe for one picked at random.
Creature* likely_target(const Battle& battle, const Creature& attacker, Reach reach);
const Creature* likely_victim(const Battle& battle, const Creature& attacker, const Strike& strike);

/// A boon is for those who stand, unless it would get the fallen up.
inline bool can_be_helped(const Creature& ally, const Effect& boon) {
  return ally.fight.standing ||
         (boon.conditions.has(Condition::vital) && ally.alive() && !ally.up() && !ally.fight.gone);
}

/// The allies who gain most from a helpful strike; `patient`, if given, comes first.
CreatureList pick_allies(const Battle& battle, const Creature& user, const Strike& strike,
                         const Creature* patient);

/// Fills up the targets of a strike at several different foes.
CreatureList pick_foes(const Battle& battle, const Creature& attacker, const Strike& strike,
                       const Creature* first);

/// A creature with its hands full keeps to what it holds. Null if they are not.
Creature* held_victim(const Battle& battle, const Creature& attacker, const Strike& strike);

/// A pounce or a trample goes no further on a foe that has dropped, unless monsters strike the fallen.
inline bool is_fair_game(const Battle& battle, const Creature& target) {
  return target.up() || (target.alive() && battle.world.tactics.strike_fallen > 0);
}

}  // namespace respite
