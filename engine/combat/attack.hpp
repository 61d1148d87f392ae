// The attack roll. This is where a run spends most of its time: whether an attack hits is a coin toss to the
// processor, so a miss is a hit with no dice rather than a branch.
#pragma once

#include "engine/combat/hit.hpp"
#include "engine/combat/hurt.hpp"
#include "engine/combat/masteries.hpp"

namespace respite {

struct AttackRoll {
  int dice = 0;  ///< How many times the damage dice are rolled: 0 on a miss, 1 on a hit, 2 on a critical hit.
  Edge edge;

  [[nodiscard]] bool hits() const { return dice > 0; }
  [[nodiscard]] bool critical() const { return dice > 1; }
};

inline AttackRoll read_attack(int face, int bonus, int ac, int critical_on = 20) {
  // A natural 1 misses, and a critical hit lands whatever the armour.
  const int highest_miss = std::min(std::max(ac - bonus - 1, 1), critical_on - 1);
  return {.dice = exceeds(face, highest_miss) + exceeds(face, critical_on - 1)};
}

/// An attack roll with advantage, conditions, features and the target's reaction.
AttackRoll roll_special_attack(Battle& battle, Creature& attacker, const Strike& strike, Creature& target);

/// A strike's dice, rolled `times` over, for an attacker whose features may change them.
int roll_special_dice(Battle& battle, const Creature& attacker, const Strike& strike, int times);

void land_attack(Battle& battle, Creature& attacker, const Strike& strike, Creature& target, AttackRoll roll,
                 int rolled);

/// Makes one attack for so much `less` damage, and says whether it hit.
[[gnu::always_inline]] inline bool attack(Battle& battle, Side& allies, Creature& attacker,
                                          const Strike& strike, Creature& target, int less = 0) {
  World& world = battle.world;
  const SpecialRules special_rules =
      attacker.special_rules | target.special_rules_as_target | strike.special_rules | allies.special_rules;

  // 1. Roll to hit.
  const AttackRoll roll = special_rules.has(SpecialRule::attack_roll)
                              ? roll_special_attack(battle, attacker, strike, target)
                              : read_attack(world.dice.roll(20), strike.to_hit, target.ac);
  const int hits = exceeds(roll.dice, 0);
  ++allies.attacks.rolls;

  // 2. Roll damage.
  const Roll& damage = strike.damage.roll;
  const int faces = special_rules.has(SpecialRule::damage_dice)
                        ? roll_special_dice(battle, attacker, strike, roll.dice)
                        : world.dice.roll(damage.count * roll.dice, damage.sides);
  const int rolled = faces + ((damage.bonus - less) & -hits);
  allies.attacks.hits += hits;

  // 3. Let it land.
  if (special_rules.has(SpecialRule::landing) || target.noted_damage.has_any(strike.damage_type))
      [[unlikely]] {
    if (roll.hits())
      land_attack(battle, attacker, strike, target, roll, rolled);
    else if (strike.half_on_miss || !strike.effects.empty())
      land_miss(battle, attacker, strike, target);
  } else {
    hurt(battle, allies, attacker, target, std::max(rolled, 0), roll.critical(), strike);
  }
  return roll.hits();
}

}  // namespace respite
