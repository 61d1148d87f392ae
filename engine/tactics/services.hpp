// The worth of spells that depend on what the foes are and have done: summons, wards and relief. It is
// counted in hit points, over the `rounds` that the fight has left.
#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

struct Served {
  Creature* target = nullptr;  ///< Null if it would do nothing for anyone.
  float worth = 0;
};

float worth_of_summons(const Battle& battle, const Creature& user, const Effect& effect, float rounds);

/// The ally whom a ward would spare most.
Served choose_ward(const Battle& battle, const Creature& user, const Option& option, float rounds);

/// The creature, of either side, on which ending effects gains most.
Served choose_relief(const Battle& battle, const Creature& user, const Option& option, float rounds);
bool would_end(const Creature& user, const Effect& relief, const Lingering& held);
/// 0 if no check is needed.
int dispelling_dc(const Action& dispelling, const Action& spell);

/// A way for one who is running to leave a hold or a melee by magic, or null.
const Option* choose_escape(const Battle& battle, const Creature& runner);

/// Whether it is concentrating on something that it cast in this fight, which it will not give up.
bool is_committed(const Battle& battle, const Creature& caster);

/// What a caster loses by concentrating on `spell` instead. Infinite if that is the spell that it keeps up.
float loss_by_recasting(const Battle& battle, const Creature& caster, const Action& spell, float rounds);

}  // namespace respite
