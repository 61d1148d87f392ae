// Who answers an attack or a spell, and with what.
#pragma once

#include "engine/battle/timing.hpp"

namespace respite {

struct Reaction {
  Creature* user = nullptr;  ///< Null if nobody reacts.
  const Option* option = nullptr;
};

/// Against a hit that beat the target's AC by `margin`.
Reaction choose_parry(const Battle& battle, const Hit& hit, int margin);

Reaction choose_counter(const Creature& caster, const Action& spell);

/// The user's answer of this timing to a hit, or null.
const Option* choose_reaction(const Battle& battle, const Creature& user, Timing timing, const Hit& hit);

}  // namespace respite
