// Saving throws and ability checks.
#pragma once

#include <algorithm>

#include "engine/world/world.hpp"

namespace respite {

/// The face that counts, after a first die that showed `face`.
int roll_d20_again(Dice& dice, const Creature& roller, Edge edge, int face);

/// The face that counts.
inline int roll_d20(Dice& dice, const Creature& roller, Edge edge) {
  const int face = dice.roll(20);
  if (edge.advantage == edge.disadvantage && !roller.has(Trait::lucky)) return face;
  return roll_d20_again(dice, roller, edge, face);
}

/// Bless, bane, exhaustion and the ordeal of being raised.
inline int attack_or_save_bonus(Dice& dice, const Creature& roller) {
  int bonus = -roller.d20_penalty;
  if (roller.has(Condition::blessed)) bonus += dice.roll(4);
  if (roller.has(Condition::baned)) bonus -= dice.roll(4);
  return bonus;
}

/// Spends a bardic inspiration die if it could make up `shortfall`, and gives what it adds.
int inspiration_for(World& world, Creature& roller, int shortfall);

/// Spends heroic inspiration on a second roll, if the roller has it.
bool rolls_again(World& world, Creature& roller);

/// Spends a use of the trait, if the roller has one.
bool uses_trait(World& world, Creature& roller, Trait trait);

/// Spends a use of its own luck if that could make up `shortfall`, and gives what it adds.
int luck_for(World& world, Creature& roller, int shortfall);

inline constexpr Traits kSecondChances{Trait::indomitable, Trait::legendary_resistance,
                                       Trait::heroic_inspiration, Trait::natural_twenty};

/// How a save is made the second time.
struct Retry {
  int bonus = 0;
  bool twenty = false;  ///< No die is rolled.
};

/// What a save is against, as far as anything gives advantage for it.
struct Peril {
  Conditions conditions;  ///< `poisoned` for any poison.
  bool magical : 1 = false;
  bool advantage : 1 = false;
  bool trifling : 1 = false;  ///< Not worth a legendary resistance or a second roll.
};

/// By how much the save succeeded; negative for a failure.
int save_margin(World& world, Creature& saver, Ability ability, int dc, Peril peril = {});

inline bool saving_throw(World& world, Creature& saver, Ability ability, int dc, Peril peril = {}) {
  return save_margin(world, saver, ability, dc, peril) >= 0;
}

/// How many halves of the damage get past a save: 0, 1 or 2.
inline int halves_taken(const Creature& saver, const Save& save, bool saved) {
  if (!save.half) return saved ? 0 : 2;
  const bool evades = save.ability == Ability::dexterity && saver.has(Trait::evasion) &&
                      (saver.can_act() || saver.profile->edition == Edition::of_2014);
  return (saved ? 1 : 2) - (evades ? 1 : 0);
}

/// The best aura of protection over a creature.
int aura_bonus(const World& world, const Creature& saver);

/// The total of an ability check.
inline int ability_check(Dice& dice, const Creature& checker, int bonus, Edge edge = {}) {
  edge.disadvantage |=
      checker.conditions.has_any({Condition::weary, Condition::poisoned, Condition::frightened});
  return roll_d20(dice, checker, edge) + bonus - checker.d20_penalty;
}

}  // namespace respite
