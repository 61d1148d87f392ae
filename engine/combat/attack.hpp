// The attack roll. This is where a run spends most of its time: whether an attack hits is a coin toss to the
// processor, so a miss is a hit with no dice rather than a branch.
#pragma once

#include "engine/combat/hit.hpp"
#include "engine/combat/hurt.hpp"
#include "engine/combat/masteries.hpp"

namespace respite {

/// How many times the damage dice are rolled: 0 on a miss, 1 on a hit, 2 on a critical hit.
inline int read_attack(int face, int bonus, int ac, int critical_on = 20) {
  // A natural 1 misses, and a critical hit lands whatever the armour.
  const int highest_miss = std::min(std::max(ac - bonus - 1, 1), critical_on - 1);
  return exceeds(face, highest_miss) + exceeds(face, critical_on - 1);
}

struct AttackRoll {
  int dice = 0;  ///< As from `read_attack`.
  Edge edge;

  [[nodiscard]] bool hits() const { return dice > 0; }
  [[nodiscard]] bool critical() const { return dice > 1; }
};

/// An attack roll with advantage, conditions, features and the target's reaction.
AttackRoll roll_special_attack(Battle& battle, Creature& attacker, const Strike& strike, Creature& target);

/// A strike's dice, rolled `times` over, for an attacker whose features may change them.
int roll_special_dice(Battle& battle, const Creature& attacker, const Strike& strike, int times);

void land_attack(Battle& battle, Creature& attacker, const Strike& strike, Creature& target, int dice,
                 Edge edge, int rolled);

/// The steps of an attack. They are compiled twice: with no special rules, and with any.
[[gnu::always_inline]] inline bool attack_under(SpecialRules special_rules, Battle& battle, Side& allies,
                                                Creature& attacker, const Strike& strike, Creature& target,
                                                int less) {
  World& world = battle.world;

  // 1. Roll to hit.
  int dice = 0;
  Edge edge;
  if (special_rules.has(SpecialRule::attack_roll)) {
    const AttackRoll roll = roll_special_attack(battle, attacker, strike, target);
    dice = roll.dice;
    edge = roll.edge;
  } else {
    dice = read_attack(world.dice.roll(20), strike.to_hit, target.ac);
  }
  const int hits = exceeds(dice, 0);
  ++allies.attacks.rolls;

  // 2. Roll damage.
  const Roll& damage = strike.damage.roll;
  const int faces = special_rules.has(SpecialRule::damage_dice)
                        ? roll_special_dice(battle, attacker, strike, dice)
                        : world.dice.roll(damage.count * dice, damage.sides);
  const int rolled = faces + ((damage.bonus - less) & -hits);
  allies.attacks.hits += hits;

  // 3. Let it land.
  if (special_rules.has(SpecialRule::landing) || target.noted_damage.has_any(strike.damage_type))
      [[unlikely]] {
    if (dice > 0)
      land_attack(battle, attacker, strike, target, dice, edge, rolled);
    else if (strike.half_on_miss || !strike.effects.empty())
      land_miss(battle, attacker, strike, target);
  } else {
    hurt(battle, allies, attacker, target, std::max(rolled, 0), dice > 1, strike);
  }
  return dice > 0;
}

bool special_attack(SpecialRules special_rules, Battle& battle, Creature& attacker, const Strike& strike,
                    Creature& target, int less);

/// Makes one attack for so much `less` damage, and says whether it hit.
[[gnu::always_inline]] inline bool attack(Battle& battle, Side& allies, Creature& attacker,
                                          const Strike& strike, Creature& target, int less = 0) {
  const SpecialRules special_rules =
      attacker.special_rules | target.special_rules_as_target | strike.special_rules | allies.special_rules;
  return special_rules.has_any({SpecialRule::attack_roll, SpecialRule::damage_dice, SpecialRule::landing})
             ? special_attack(special_rules, battle, attacker, strike, target, less)
             : attack_under({}, battle, allies, attacker, strike, target, less);
}

}  // namespace respite
