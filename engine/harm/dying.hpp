// At 0 hit points.
#pragma once

#include "engine/world/world.hpp"

namespace respite {

void death_save(World& world, Creature& dying);

/// Applies what the rules charge for failed death saves.
void fail_death_saves(World& world, Creature& dying, const event::DeathSavesFailed& failed);

void stabilise(World& world, Creature& dying);

/// Clears the counts of death saves, as far as the rules do on waking or stabilising.
void reset_death_saves(Creature& creature);

/// The minutes until a stable character wakes: 1d4 hours.
int roll_to_wake(World& world, const Creature& stable);

/// It wakes with 1 hp.
void come_round(World& world, Creature& stable);

/// Whether the rules let a dead character come back.
bool can_be_raised(const Creature& dead);

void raise_from_death(World& world, Creature& dead, int hp, HealingSource source);

}  // namespace respite
