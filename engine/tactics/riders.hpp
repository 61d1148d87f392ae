// What an attacker adds to a hit: sneak attack, smite, hunter's mark and the like.
#pragma once

#include <cstddef>

#include "engine/battle/timing.hpp"
#include "engine/harm/wound.hpp"

namespace respite {

/// The smites of 2024 are spells that are cast on a hit.
inline bool takes_the_bonus_action(const Creature& attacker, const Option& rider) {
  return rider.action->spell_level > 0 && attacker.true_form->edition == Edition::of_2024;
}

/// For an effect that `is_optional`.
bool is_worth_adding(const Battle& battle, const Hit& hit, const Effect& effect, const Wound& so_far);

/// Whether a reckless attacker does better to give up advantage on this attack, for a rider that needs that.
bool forgoes_advantage(const Battle& battle, const Creature& attacker, const Strike& strike,
                       const Creature& target);

/// Whom it would cleave into: the weakest other foe of the same rank within its reach. Null if there is none.
Creature* foe_beside(const Battle& battle, const Creature& attacker, const Creature& first);

/// Gives the riders one at a time, since each may leave no need for the next.
class RiderChooser {
 public:
  RiderChooser(const Battle& battle, const Hit& hit);

  /// Null when there are no more.
  const Option* next(const Wound& so_far);

 private:
  [[nodiscard]] bool wants(const Option& rider, std::size_t index, const Wound& so_far) const;

  const Battle& battle_;
  const Hit& hit_;
  const Options& riders_;
  PoolMask usable_;
  std::size_t weighed_ = 0;
  const Option* smite_ = nullptr;  ///< The one that takes a slot, which goes last.
};

}  // namespace respite
