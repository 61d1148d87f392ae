// The part of a rule set that acts in a fight. Formulas are already worked out, so each character has its
// own.
#pragma once

#include "engine/core/vocabulary.hpp"

namespace respite {

RESPITE_NAMED_ENUM(DamageWhileDown, failure, scar, both)
RESPITE_NAMED_ENUM(RaisingAtZero, maximum_1, impossible, maximum_restored)

/// The defaults are the 2014 rules. A "scar" is loss of maximum from dying.
struct DyingRules {
  bool death_saves = true;  ///< False: a character at 0 hp is stable, and out of the fight.
  int dc = 10;
  int successes_to_stabilise = 3;
  int failures_to_die = 3;  ///< 0: failures are not counted.
  int natural_1_failures = 2;
  bool natural_20_wakes = true;
  bool failures_last = false;  ///< Waking and stabilising do not clear them.
  bool massive_damage = true;

  int leftover_percent = 0;  ///< Of the damage past 0, that becomes a scar.
  int scar_per_drop = 0;
  int scar_per_failure = 0;
  int exhaustion_per_drop = 0;
  int exhaustion_per_failure = 0;
  DamageWhileDown damage_while_down = DamageWhileDown::failure;

  RaisingAtZero raising_at_zero = RaisingAtZero::maximum_1;
  int restoration_clears = kMaxHitPoints;  ///< Points of scar that one greater restoration removes.

  /// Whether a drop costs something that healing does not give back.
  [[nodiscard]] bool leaves_marks() const {
    return leftover_percent > 0 || scar_per_drop > 0 || scar_per_failure > 0 || exhaustion_per_drop > 0 ||
           exhaustion_per_failure > 0 || failures_last;
  }
  bool operator==(const DyingRules&) const = default;
};

/// The level at which each effect starts; 0 for never.
struct ExhaustionRules {
  int hinders_checks = 1;
  int hinders_attacks_and_saves = 3;
  int halves_maximum = 4;
  int kills = 6;
  int penalty_per_level = 0;  ///< On every d20 test.
  bool operator==(const ExhaustionRules&) const = default;
};

struct HarmRules {
  DyingRules dying;
  ExhaustionRules exhaustion;
  int least_die_healing = 0;  ///< A hit die plus the modifier heals at least this.
  int surge_dice = 0;         ///< Hit dice that one action may spend in a fight, once between rests.
  bool operator==(const HarmRules&) const = default;
};

}  // namespace respite
