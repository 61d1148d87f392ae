// Turning on the foes that tactics pick, and finding who is caught in an area.
#pragma once

#include "engine/tactics/targeting.hpp"

namespace respite {

/// The foe that an ordinary attack goes to. Unless it picks at random, it keeps to that one for the turn.
inline Creature* pick_target(Battle& battle, const Creature& attacker, Reach reach) {
  if (Creature* const kept = kept_target(battle, attacker, reach)) return kept;
  Creature* const target = search_for_target(battle, attacker, reach);
  if (targeting_of(battle, attacker) != Targeting::random) battle.turn.targets[reach] = target;
  return target;
}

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

/// The lesser ally that it pulls into the way of an attack, or else itself.
Creature* redirect(Battle& battle, Creature& target);

inline Creature* pick_attack_target(Battle& battle, Creature& attacker, const Strike& strike) {
  const Aiming aiming(battle, strike);
  Creature* const fallen =
      battle.world.tactics.strike_fallen > 0 ? pick_fallen(battle, attacker, strike.reach) : nullptr;
  Creature* const target = fallen != nullptr ? fallen : pick_target(battle, attacker, strike.reach);
  return target != nullptr && target->has(Trait::redirects) ? redirect(battle, *target) : target;
}

/// Everyone that a hostile strike catches.
CreatureList catch_foes(Battle& battle, const Creature& attacker, const Strike& strike);

}  // namespace respite
