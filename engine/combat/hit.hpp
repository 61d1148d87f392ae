// What a strike does once it has reached its target: riders, saves, damage and what they leave behind.
#pragma once

#include "engine/battle/timing.hpp"

namespace respite {

/// Room for a strike's own effects and those of every rider that joins it.
inline constexpr int kMaxEffectsInHit = 64;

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

/// Settles a hit whose first damage roll came to `rolled`.
void land(Battle& battle, const Hit& hit, int rolled, SharedRolls& rolls);

}  // namespace respite
