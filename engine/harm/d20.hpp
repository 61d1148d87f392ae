// Saving throws and ability checks.
#pragma once

#include <algorithm>

#include "engine/harm/scene.hpp"

namespace respite {

/// Advantage and disadvantage. Having both is having neither.
struct Edge {
  bool advantage = false;
  bool disadvantage = false;

  [[nodiscard]] bool favours() const { return advantage && !disadvantage; }
  [[nodiscard]] bool hinders() const { return disadvantage && !advantage; }
};

/// The face that counts.
inline int roll_d20(Dice& dice, const Creature& roller, Edge edge) {
  int face = dice.roll(20);
  if (edge.advantage == edge.disadvantage)
    return face == 1 && roller.has(Trait::lucky) ? dice.roll(20) : face;
  int other = dice.roll(20);
  // Luck rolls only one of the two dice again.
  if (other < face) std::swap(face, other);
  if (face == 1 && roller.has(Trait::lucky)) face = dice.roll(20);
  return edge.advantage ? std::max(face, other) : std::min(face, other);
}

/// Bless, bane, exhaustion and the ordeal of being raised.
inline int attack_or_save_bonus(Dice& dice, const Creature& roller) {
  int bonus = -roller.d20_penalty;
  if (roller.has(Condition::blessed)) bonus += dice.roll(4);
  if (roller.has(Condition::baned)) bonus -= dice.roll(4);
  return bonus;
}

/// Spends a bardic inspiration die if it could make up `shortfall`, and gives what it adds.
int inspiration_for(Scene& scene, Creature& roller, int shortfall);

/// What a save is against, as far as anything gives advantage for it.
struct Peril {
  Conditions conditions;  ///< `poisoned` for any poison.
  bool magical = false;
  bool advantage = false;
  bool trifling = false;  ///< Not worth a legendary resistance or a second roll.
};

/// By how much the save succeeded; negative for a failure.
int save_margin(Scene& scene, Creature& saver, Ability ability, int dc, Peril peril = {});

inline bool saving_throw(Scene& scene, Creature& saver, Ability ability, int dc, Peril peril = {}) {
  return save_margin(scene, saver, ability, dc, peril) >= 0;
}

/// The best aura of protection over a character.
int aura_bonus(const Scene& scene, const Creature& saver);

/// The total of an ability check.
int ability_check(Dice& dice, const Creature& checker, int bonus, bool advantage = false);

}  // namespace respite
