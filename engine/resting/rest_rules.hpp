// The part of a rule set that acts between fights. It is a value: no code asks which set it is.
#pragma once

#include <string>
#include <vector>

#include "engine/creature/harm_rules.hpp"
#include "engine/creature/profile.hpp"
#include "engine/resting/quality.hpp"

namespace respite {

inline constexpr int kMinutesPerDay = 24 * 60;

RESPITE_NAMED_ENUM(Loss, maximum, abilities)
RESPITE_NAMED_ENUM(Rounding, down, up)
RESPITE_NAMED_ENUM(FeatureRecovery, all, like_hit_dice)

/// Rounds an amount that is not negative. A third of three is one, whatever its last bit says.
constexpr int round_amount(double exact, Rounding rounding) {
  constexpr double kSlack = 1e-7;
  return static_cast<int>(exact + (rounding == Rounding::up ? 1 - kSlack : kSlack));
}

/// Times are in minutes, and a limit of 0 is no limit.
struct RestKind {
  std::string name;  ///< "short".
  int minutes = 0;
  RestRole counts_as = RestRole::none;

  int wait = 0;     ///< From the end of one to the start of the next.
  int once_in = 0;  ///< From the end of one to the end of the next.
  int per_day = 0;
  EnumSet<RestRole> again_after;  ///< If any: who has gained from it must finish one of these first.
  bool needs_haven = false;
  bool needs_hit_points = false;  ///< At its start.
  int resume_takes = 0;  ///< If any: a fight stops it, and it is resumed at the cost of this much more.

  Rounding round_dice = Rounding::down;
  FeatureRecovery features = FeatureRecovery::all;
  EnumSet<Loss> restores;
  bool by_quality = false;  ///< What it gives depends on its quality.

  bool operator==(const RestKind&) const = default;
};

/// What one rest gives one character at one quality, in the order that it is given.
struct RestGains {
  Amount exhaustion;  ///< Levels removed.
  Amount recover_dice;
  Amount least_dice;
  Amount temporary_dice;
  Amount hit_points;
  Amount spend_dice;  ///< At most.
  Amount needs_kit;   ///< Whether spending them takes a use of a healer's kit.
  // Of each pool that such a rest brings back:
  Amount regain_slots = kAll;
  Amount regain_features = kAll;
  Amount regain_slot_levels;  ///< Besides those.
  bool operator==(const RestGains&) const = default;
};

RESPITE_NAMED_ENUM(PointsTiming, after_recovery, before_recovery)

/// The extended rest.
struct RecoveryPoints {
  bool allowed = false;
  PointsTiming rolled = PointsTiming::after_recovery;
  bool add_constitution = false;
  bool operator==(const RecoveryPoints&) const = default;
};

/// The downtime activity of the 2014 rules.
struct Recuperating {
  int days = 0;  ///< 0 where there is none.
  int dc = 15;
  bool operator==(const Recuperating&) const = default;
};

RESPITE_NAMED_ENUM(Whose, party, character)
RESPITE_NAMED_ENUM(DrainEnd, own_end, lasting)

struct RestRules {
  std::vector<RestKind> rests;  ///< The longest first; of two as long, the one that counts as more.
  RecoveryPoints points;
  Recuperating recuperating;
  DrainEnd drains = DrainEnd::own_end;  ///< Whether "until a long rest" still ends a loss.

  bool uses_quality = false;
  bool exposure = false;
  Whose quality = Whose::party;
  Whose wounds = Whose::party;  ///< Whose wounds make medical attention count.

  bool operator==(const RestRules&) const = default;
};

/// A rule set worked out for one profile. The character is `Creature(profile, &rules.harm)`.
struct MemberRules {
  HarmRules harm;
  std::vector<EnumMap<Quality, RestGains>> gains;  ///< By position in `RestRules::rests`.
  EnumMap<Purchase, Amount> costs;                 ///< In recovery points; 0 for what is not on sale.

  bool operator==(const MemberRules&) const = default;
};

}  // namespace respite
