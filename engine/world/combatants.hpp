// Everyone who is in the world, in one array: the party, and then the monsters of the latest fight.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/creature/creature.hpp"

namespace respite {

inline constexpr int kMaxCombatants = kMaxPartySize + kMaxFoes;
static_assert(kMaxCombatants < 255, "a combatant's index is one byte");

/// Nobody ever moves, so a reference to a creature is good until it is dismissed.
class Combatants {
 public:
  Combatants() = default;
  Combatants(const Combatants&) = delete;
  Combatants& operator=(const Combatants&) = delete;

  /// There must be room.
  Creature& add(const Creature& fresh, Allegiance allegiance) {
    Creature& added = room_[size_] = fresh;
    added.id = static_cast<CreatureId>(size_++);
    added.allegiance = allegiance;
    return added;
  }
  /// Dismisses all but the first so many.
  void keep(std::size_t count) { size_ = count; }

  [[nodiscard]] bool full() const { return size_ == room_.size(); }
  Creature& operator[](std::size_t index) { return room_[index]; }
  std::span<Creature> all() { return {room_.data(), size_}; }
  [[nodiscard]] std::span<const Creature> all() const { return {room_.data(), size_}; }

 private:
  std::size_t size_ = 0;
  std::array<Creature, kMaxCombatants> room_;
};

}  // namespace respite
