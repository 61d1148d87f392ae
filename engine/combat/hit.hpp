// What a strike does once it has reached its target: riders, saves, damage and what they leave behind.
#pragma once

#include "engine/combat/battle.hpp"
#include "engine/harm/d20.hpp"

namespace respite {

/// Room for a strike's own effects and those of every rider that joins it.
inline constexpr int kMaxEffectsInHit = 64;

struct Hit {
  Creature& attacker;
  Creature& target;
  const Action& action;
  const Strike& strike;
  Edge edge;
  bool critical = false;
};

/// The rolls of one strike, so that all its targets take the same damage.
class SharedRolls {
 public:
  int roll(Dice& dice, const Roll& roll);

 private:
  struct Made {
    const Roll* roll;
    int total;
  };
  std::array<Made, kMaxEffectsInHit> made_;
  std::size_t count_ = 0;
};

/// Whether the conditions about the attack in `when` hold. `user` is whoever would act on it.
bool applies(const Creature& user, EnumSet<When> when, const Hit& hit);

inline bool is_immune_to_spell(const Creature& target, const Action& action) {
  return target.has(Trait::spell_immunity) && action.spell_level &&
         *action.spell_level <= target.amount(Trait::spell_immunity);
}

/// Settles a hit whose first damage roll came to `rolled`.
void land(Battle& battle, const Hit& hit, int rolled, SharedRolls& rolls);

}  // namespace respite
