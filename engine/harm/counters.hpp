// The counters of a rule set, and what they cost while they stand.
#pragma once

#include "engine/world/world.hpp"

namespace respite {

/// Gives a member a fresh sheet, with its own counters at their start.
void start_sheet(World& world, Creature& member);

/// The same for everyone, and for the party's counters.
void start_sheets(World& world);

/// Within the counter's limits.
void set_count(World& world, Creature& member, std::size_t counter, int count);

/// Takes `cost` off a counter, if there is that much.
bool pay(World& world, Creature& member, std::size_t counter, int cost);

/// Works out its penalties again, as after a rise in level.
void weigh_burdens(World& world, Creature& member);

/// Whether the counter costs it anything now.
bool is_burdened_by(const World& world, const Creature& member, const Counter& counter);

inline bool is_burdened(const Creature& creature) {
  return !creature.burdened.empty() || std::ranges::max(creature.penalties.values) > 0;
}

}  // namespace respite
