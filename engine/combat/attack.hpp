// The attack roll. This is where a run spends most of its time: whether an attack hits is a coin toss to the
// processor, so a miss is a hit with no dice rather than a branch.
#pragma once

#include "engine/combat/hit.hpp"
#include "engine/combat/hurt.hpp"
#include "engine/combat/reactions.hpp"

namespace respite {

struct AttackRoll {
  int face = 0;
  int total = 0;
  Edge edge;
  bool hits = false;
  bool critical = false;
};

inline AttackRoll read_attack(int face, int bonus, int ac, int critical_on = 20) {
  const bool critical = face >= critical_on;
  const int hits =
      static_cast<int>(critical) | (static_cast<int>(face + bonus >= ac) & static_cast<int>(face != 1));
  return {.face = face, .total = face + bonus, .hits = hits != 0, .critical = critical};
}

/// An attack roll with advantage, conditions and features.
AttackRoll roll_complicated_attack(Battle& battle, Creature& attacker, const Strike& strike,
                                   Creature& target);

/// A strike's dice, rolled `times` over, for an attacker whose features may change them.
int roll_complicated_dice(Dice& dice, const Creature& attacker, const Strike& strike, int times);

[[gnu::cold]] void tell_attack(Scene& scene, const Creature& attacker, const Strike& strike,
                               const Creature& target, AttackRoll roll);

/// Makes one attack, and says whether it hit.
[[gnu::always_inline]] inline bool attack(Battle& battle, Creature& attacker, const Action& action,
                                          const Strike& strike, Creature& target) {
  Scene& scene = battle.scene;

  // 1. Roll to hit.
  const bool complicated =
      attacker.complicates_attacks || target.complicates_defence || strike.reach == Reach::ranged;
  AttackRoll roll = complicated ? roll_complicated_attack(battle, attacker, strike, target)
                                : read_attack(scene.dice.roll(20), strike.to_hit, target.ac);
  if (scene.story != nullptr) [[unlikely]]
    tell_attack(scene, attacker, strike, target, roll);
  if (battle.allies_of(target).timings.has(Timing::parry) && roll.hits && !roll.critical)
    roll.hits = !parry(battle, {attacker, target, action, strike, roll.edge}, roll.total - target.ac);
  Ledger::Attacks& counts = scene.ledger.attacks[attacker.stance.side];
  ++counts.rolls;
  counts.hits += static_cast<int>(roll.hits);

  // 2. Roll damage: no dice on a miss, twice the dice on a critical hit.
  const Roll& damage = strike.damage.roll;
  const int times = static_cast<int>(roll.hits) + static_cast<int>(roll.critical);
  const int faces = attacker.complicates_attacks ? roll_complicated_dice(scene.dice, attacker, strike, times)
                                                 : scene.dice.roll(damage.count * times, damage.sides);
  const int rolled = faces + damage.bonus * static_cast<int>(roll.hits);

  // 3. Let it land.
  if (has_complications(attacker, strike, target) || scene.story != nullptr) {
    SharedRolls rolls;
    if (roll.hits) land(battle, {attacker, target, action, strike, roll.edge, roll.critical}, rolled, rolls);
  } else {
    hurt(battle, attacker, target,
         {.amount = std::max(rolled, 0), .critical = roll.critical, .source = attacker.true_form});
  }
  return roll.hits;
}

}  // namespace respite
