// The part of a rule set that acts in a fight as well as between fights. Each character has its own, with its
// level and scores worked into the amounts.
#pragma once

#include <span>

#include "engine/creature/trigger.hpp"

namespace respite {

RESPITE_NAMED_ENUM(RaisingAtZero, maximum_1, impossible, maximum_restored)

/// The defaults are the 2014 rules. Whatever else dying costs is a trigger.
struct DyingRules {
  bool death_saves = true;  ///< False: a character at 0 hp is stable, and out of the fight.
  Amount dc = 10;
  int successes_to_stabilise = 3;
  int failures_to_die = 3;  ///< 0: failures are not counted.
  int natural_1_failures = 2;
  bool natural_20_wakes = true;
  bool failures_last = false;  ///< Waking and stabilising do not clear them.
  bool damage_is_failure = true;
  bool massive_damage = true;

  RaisingAtZero raising_at_zero = RaisingAtZero::maximum_1;
  Amount restoration_clears = kAll;  ///< Points of scar that one greater restoration removes.
  bool operator==(const DyingRules&) const = default;
};

/// The level at which each effect starts; 0 for never.
struct ExhaustionRules {
  int hinders_checks = 1;
  int hinders_attacks_and_saves = 3;
  int halves_maximum = 4;
  int halves_speed = 0;
  int stops_movement = 0;
  int kills = 6;
  int penalty_per_level = 0;  ///< On every d20 test.
  int feet_per_level = 0;     ///< Off its speed.

  [[nodiscard]] int speed_at(int level, int speed) const;
  bool operator==(const ExhaustionRules&) const = default;
};

struct HarmRules {
  DyingRules dying;
  ExhaustionRules exhaustion;
  Amount least_die_healing;  ///< A hit die plus the modifier heals at least this.
  Amount surge_dice;         ///< Hit dice that one action may spend in a fight, once between rests.
  Triggers triggers;
  std::vector<Counter> counters;
  Cues costly;  ///< Those at which something is lost that healing does not give back. Set by `weigh`.

  bool operator==(const HarmRules&) const = default;
};

/// Works out `costly`. `others` are the rule set's other amounts, which may read its counters.
void weigh(HarmRules& rules, std::span<const Amount* const> others = {});

}  // namespace respite
