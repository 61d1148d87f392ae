// Where a creature wants to be.
#pragma once

#include "engine/battle/reach.hpp"

namespace respite {

/// Whether a monster would go after a party that runs. Of those that can lose heart, one that is badly hurt
/// is glad to see it go, and a beast stays with any prey that is left to it.
bool gives_chase(const Creature& monster);

/// What `Battle::stride` should be: 0 unless the party can keep out of its foes' reach, and means to.
int stride_to_keep(const Battle& battle);

struct Position {
  bool backs_off = false;     ///< Out of the foes' reach.
  bool holds_ground = false;  ///< It lets the foes come.
  int advance = 0;            ///< Feet.
};
/// For one whose turn has noted the gap to its foes.
Position choose_position(const Battle& battle, const Creature& creature);

/// Whether it keeps its distance from foes too slow to catch it.
bool keeps_away(const Battle& battle, const Creature& member);

struct Withdrawal {
  int feet = 0;
  bool dashes = false;
};
Withdrawal plan_withdrawal(const Battle& battle, const Creature& member, bool may_dash);

}  // namespace respite
