// Working out an amount as things stand.
#pragma once

#include "engine/harm/occasion.hpp"
#include "engine/world/world.hpp"

namespace respite {

/// Some other time and place, for looking ahead.
struct Prospect {
  Surroundings surroundings;
  Quality quality = Quality::modest;
};

/// Rounded down, and from 0 to `kAll`.
inline int as_count(double exact) {
  return static_cast<int>(std::clamp<double>(exact + kTolerance, 0, kAll));
}

/// Whom and what a formula is about.
struct Figuring {
  const World& world;
  const Creature& creature;
  const Occasion* occasion = nullptr;
  Dice* dice = nullptr;  ///< With none, dice count as their mean.
  const Prospect* prospect = nullptr;

  [[nodiscard]] double exact(const Amount& amount) const {
    return amount.is_fixed() ? amount.number : run(amount);
  }
  [[nodiscard]] int whole(const Amount& amount) const { return as_count(exact(amount)); }
  [[nodiscard]] bool holds(const Amount& condition) const { return is_true(exact(condition)); }

 private:
  [[nodiscard]] double run(const Amount& amount) const;
};

/// Rolls whatever dice it has.
inline Figuring rolling(World& world, const Creature& creature, const Occasion* occasion = nullptr) {
  return {world, creature, occasion, &world.dice};
}

int count_for(const World& world, const Creature& member, std::size_t counter);

/// Unspent, in levels: a 3rd-level slot counts 3.
int slot_levels(const Creature& creature);

}  // namespace respite
