// Damage in a fight, and what follows from it for the two sides.
#pragma once

#include "engine/battle/battle.hpp"
#include "engine/harm/damage.hpp"
#include "engine/harm/wound.hpp"

namespace respite {

void change_standing(Battle& battle, Creature& creature, bool standing);

/// Puts a creature on or off its side's list of the standing, whichever is right now.
inline void update_standing(Battle& battle, Creature& creature) {
  const bool standing = creature.up() && !creature.has(Condition::petrified) && !creature.fight.gone;
  if (standing != creature.fight.standing) change_standing(battle, creature, standing);
}

/// Call when a creature may have dropped or died.
void after_harm(Battle& battle, Creature& attacker, Creature& target);

void settle_aftershocks(Battle& battle);

/// Catches the fight up with what triggers have done. Not for the middle of a pass over the lingering
/// effects.
inline void take_in_aftershocks(Battle& battle) {
  if (!battle.world.aftershocks.empty()) [[unlikely]]
    settle_aftershocks(battle);
}

/// Deals damage that is already counted, with all that follows from it.
void deal(Battle& battle, Creature& attacker, Creature& target, const Blow& blow);
void deal(Battle& battle, Creature& attacker, Creature& target, int amount, bool critical, DamageTypes types);

/// Deals a strike's damage, when its type does not matter to the target.
[[gnu::always_inline]] inline void hurt(Battle& battle, Side& allies, Creature& attacker, Creature& target,
                                        int amount, bool critical, const Strike& strike) {
  allies.attacks.damage += amount;
  battle.world.tolls[attacker.index()].dealt += amount;
  if (target.fight.minds_damage || !take_flesh_wound(target, amount)) [[unlikely]]
    return deal(battle, attacker, target, amount, critical, strike.damage_type);
  battle.world.tolls[target.index()].taken += amount;
}

/// The same for damage whose types may matter.
void hurt(Battle& battle, Creature& attacker, Wound& wound, bool critical);

/// Rolls and deals damage that comes with no attack or save, from whatever is `named`.
void suffer(Battle& battle, Creature& source, Creature& target, std::span<const Damage> damage,
            std::string_view named);

/// Severs a head or brings up a meal, if this turn's damage was enough.
void settle_hacking(Battle& battle);

}  // namespace respite
