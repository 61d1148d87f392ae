// Which effects are on whom, and which could take hold.
#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

/// A grapple, but not a gullet.
inline bool is_grip(const Lingering& held) {
  return held.conditions.has(Condition::grappled) && !held.conditions.has(Condition::swallowed);
}

/// The conditions that cannot take hold of it now.
Conditions immunities_of(const Battle& battle, const Creature& target);

/// Whether the effect is on the target already, or the target has shrugged it off for good.
bool has_met(const Battle& battle, const Creature& source, const Effect& effect, const Creature& target);

/// Whether the target is immune to the effect for having saved against it.
bool has_shrugged_off(const Battle& battle, const Creature& source, const Effect& effect,
                      const Creature& target);

/// Whether an effect that it keeps on a foe leaves it no turn of its own.
bool is_occupied(const Battle& battle, const Creature& creature);

/// Whether the source is causing one of these conditions on the target.
bool is_under(const Battle& battle, const Creature& source, const Creature& target, Conditions conditions);

/// Whether the source has as many creatures in its grip, or its gullet, as the effect allows.
bool hands_full(const Battle& battle, const Creature& source, const Effect& effect);

/// Whether the effect could do anything to the target, as far as anyone can tell beforehand.
bool is_susceptible(const Creature& target, const Effect& effect);

/// Whether the target is in the condition that the strike needs.
bool is_ready_for(const Battle& battle, const Creature& attacker, const Strike& strike,
                  const Creature& target);

/// Whether the ally has what the effect would give, from anyone.
bool has_boon(const Battle& battle, const Creature& user, const Effect& effect, const Creature& ally);

inline bool is_warded_from(const Creature& target, const Creature& foe) {
  return target.has(Condition::warded) && kOtherworldly.has(foe.profile->type);
}

inline bool is_immune_to_spell(const Creature& target, const Action& action) {
  return target.has(Trait::spell_immunity) && action.spell_level &&
         *action.spell_level <= target.amount(Trait::spell_immunity);
}

}  // namespace respite
