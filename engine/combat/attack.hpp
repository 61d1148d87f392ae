// The attack roll. This is where a run spends most of its time: whether an attack hits is a coin toss to the
// processor, so a miss is a hit with no dice rather than a branch.
#pragma once

#include "engine/combat/hit.hpp"
#include "engine/combat/hurt.hpp"


namespace respite {

struct AttackRoll {
  int hits = 0;  ///< 0 or 1, as is `critical`, for the arithmetic.
  int critical = 0;
  Edge edge;
};

inline AttackRoll read_attack(int face, int bonus, int ac, int critical_on = 20) {
  // A natural 1 misses, and a critical hit lands whatever the armour.
  const int highest_miss = std::min(std::max(ac - bonus, 2), critical_on) - 1;
  return {.hits = exceeds(face, highest_miss), .critical = exceeds(face, critical_on - 1)};
}

/// An attack roll with advantage, conditions, features and the target's reaction.
AttackRoll roll_complicated_attack(Battle& battle, Creature& attacker, const Action& action, const Strike& strike,
                                   Creature& target);

/// A strike's dice, rolled `times` over, for an attacker whose features may change them.
int roll_complicated_dice(Dice& dice, const Creature& attacker, const Strike& strike, int times);

/// Makes one attack, and says whether it hit.
[[gnu::always_inline]] inline bool attack(Battle& battle, Side& allies, Creature& attacker, const Action& action,
                                          const Strike& strike, Creature& target) {
  Scene& scene = battle.scene;
  const Complications complications = attacker.complications | target.complications_as_target | strike.complications |
                                      allies.complications;

  // 1. Roll to hit.
  const AttackRoll roll = complications.has(Complication::attack_roll)
                              ? roll_complicated_attack(battle, attacker, action, strike, target)
                              : read_attack(scene.dice.roll(20), strike.to_hit, target.ac);
  ++allies.attacks.rolls;
 allies.attacks.hits += roll.hits;

// 2. Roll damage: no dice on a miss, twice the dice on a critical hit.
  const Roll& damage = strike.damage.roll;
  const int times = roll.hits + roll.critical;
  const int faces = complications.has(Complication::damage_dice) ? roll_complicated_dice(scene.dice, attacker, strike, times)
                                                                 : scene.dice.roll(damage.count * times, damage.sides);
  const int rolled = faces + damage.bonus * roll.hits;

  // 3. Let it land.
  if (complications.has(Complication::landing) || target.noted_damage.has_any(strike.damage_type)) {
    if (roll.hits != 0) land(battle, {attacker, target, action, strike, roll.edge, roll.critical != 0}, rolled);
  } else {
    hurt(battle, allies, attacker, target, std::max(rolled, 0), roll.critical != 0);
  }
  return roll.hits != 0;
}

}  // namespace respite
