// Regaining hit points.
#pragma once

#include "engine/world/world.hpp"

namespace respite {

inline bool can_regain_hp(const Creature& creature) {
  return creature.alive() && !creature.conditions.has_any({Condition::unhealable, Condition::petrified});
}

/// Whether the party plays more carefully for it, because a drop would cost it something lasting.
inline bool fears_marks(const World& world, const Creature& creature) {
  return world.tactics.adapt && creature.is_character() &&
         creature.rules->costly.has_any({Cue::drop, Cue::companion_drop, Cue::death_save_failure});
}

/// The slots that it will not spend on anything else: its last one for revivify, while it has the diamonds.
PoolMask kept_for_revival(const Creature& caster);

/// Gives the hit points actually regained. Any at all wake a creature at 0.
int heal(World& world, Creature& target, int amount, HealingSource source);

/// They replace any that it has, if they are more.
void gain_temp_hp(World& world, Creature& target, int amount);

// Each of these two gives how much there was to undo.
int mend_scars(World& world, Creature& creature, int points);
int ease_exhaustion(World& world, Creature& creature, int levels);

/// Sides of the hit die that it would spend next: a temporary one, or else its largest. 0 if it has none.
int next_hit_die(const Creature& creature);

/// Spends that die and gives the face.
int roll_hit_die(World& world, Creature& creature);

/// Spends that die on hit points, with the Constitution modifier.
void heal_with_hit_die(World& world, Creature& creature);

/// Whether it has a die, and is hurt enough for `tactics.hit_dice` to spend it.
bool wants_hit_die(const World& world, const Creature& creature);

/// Spends up to so many, while it wants them. Gives how many.
int spend_hit_dice(World& world, Creature& creature, int most);

/// Spends the dice that a healing surge allows. False if it has no surge left, or no use for one.
bool take_healing_surge(World& world, Creature& creature);

/// Whether greater restoration has anything to do.
bool needs_restoration(const World& world, const Creature& creature);

/// Greater restoration ends one thing, so it takes the worst.
void restore(World& world, Creature& target);

}  // namespace respite
