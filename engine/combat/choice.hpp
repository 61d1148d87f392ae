// Weighing what a creature could do with its turn.
#pragma once

#include "engine/combat/battle.hpp"

namespace respite {

/// How a side looks from across the table.
struct Strength {
  float hp = 0;
  float damage = 0;  ///< In a round, allowing for misses.
};

Strength strength_of(const Side& side);

struct Choice {
  const Option* option = nullptr;
  float worth = 0;  ///< In hit points of damage, less its price.
};

/// Compares options for one creature, as the fight stands.
class Chooser {
 public:
  Chooser(Battle& battle, Creature& actor);

  /// The best of `options`, or `best` if none beats it. `spells` false leaves out all spells but cantrips.
  [[nodiscard]] Choice best_of(const Options& options, bool spells = true, Choice best = {}) const;
  [[nodiscard]] Choice best_of(const Menu& menu, bool spells = true) const {
    return best_of(menu.boons, spells, best_of(menu.offence, spells));
  }

  /// 0 or less for an option that is not allowed now.
  [[nodiscard]] float worth(const Option& option) const;

  [[nodiscard]] float rounds_left() const { return rounds_left_; }

 private:
  [[nodiscard]] bool allowed(const Option& option) const;
  [[nodiscard]] float foes_caught(const Option& option) const;
  [[nodiscard]] float against(const Option& option, const Creature& target) const;
  [[nodiscard]] float of_offence(const Option& option) const;
  [[nodiscard]] float of_boon(const Option& option) const;

  Battle& battle_;
  Creature& actor_;
  Strength allies_;
  Strength foes_;
  float rounds_left_;
};

}  // namespace respite
