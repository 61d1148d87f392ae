// Regaining hit points, and the other things that helpful actions do at once.
#pragma once

#include <span>

#include "engine/world/world.hpp"

namespace respite {

inline bool can_regain_hp(const Creature& creature) {
  return creature.alive() && !creature.conditions.has_any({Condition::unhealable, Condition::petrified});
}

/// Whether the party plays more carefully for it, because a drop would cost it something lasting.
inline bool fears_marks(const World& world, const Creature& creature) {
  return world.tactics.adapt && creature.rules != nullptr && creature.rules->dying.leaves_marks();
}

/// The slots that it will not spend on anything else: its last one for revivify, while it has the diamonds.
PoolMask kept_for_revival(const Creature& caster);

/// Gives the hit points actually regained. Any at all wake a creature at 0.
int heal(World& world, Creature& target, int amount, HealingSource source);

/// Sides of the hit die that it would spend next: a temporary one, or else its largest. 0 if it has none.
int next_hit_die(const Creature& creature);

/// Spends that die and gives the face.
int roll_hit_die(World& world, Creature& creature);

/// Spends that die on hit points, with the Constitution modifier.
void heal_with_hit_die(World& world, Creature& creature);

/// Whether it has a die, and is hurt enough for `tactics.hit_dice` to spend it.
bool wants_hit_die(const World& world, const Creature& creature);

/// Spends the dice that a healing surge allows. False if it has no surge left, or no use for one.
bool take_healing_surge(World& world, Creature& creature);

/// Whether greater restoration has anything to do.
bool needs_restoration(const Creature& creature);

/// The parts of an effect that help at once or for the day: healing, revival, cures, temporary hit points,
/// boons until a long rest. Ailments are not its business. A shared total is divided so as to help the worst
/// hurt.
void give_aid(World& world, Creature& user, const Action& action, const Effect& effect,
              std::span<Creature* const> targets);

/// Outside a fight: pays for a helpful action and gives its aid and comforts. Its `Aim::self` strikes go to
/// the user, and each of the others to as many of `targets` as it can reach, from the front.
void use_in_camp(World& world, Creature& user, const Action& action, std::span<Creature* const> targets);

}  // namespace respite
