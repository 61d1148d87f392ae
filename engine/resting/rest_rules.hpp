// The part of a rule set that acts between fights. It is a value: no code asks which set it is.
#pragma once

#include <string>
#include <vector>

#include "engine/creature/harm_rules.hpp"
#include "engine/resting/quality.hpp"
#include "engine/resting/remedies.hpp"

namespace respite {

inline constexpr int kMinutesPerDay = 24 * 60;
inline constexpr int kMaxRestKinds = 8;

/// An amount with no limit: every hit point, any number of dice.
inline constexpr int kAll = 10 * kMaxHitPoints;

/// What a rest is to the features, spells and effects that speak of short and long rests.
RESPITE_NAMED_ENUM(RestRole, none, short_, long_)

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
  int resume_takes = 0;    ///< If any: a fight stops it, and it is resumed at the cost of this much more.
  bool needs_kit = false;  ///< Spending dice takes a use of a healer's kit.

  Rounding round_dice = Rounding::down;
  FeatureRecovery features = FeatureRecovery::all;
  EnumSet<Loss> restores;
  bool by_quality = false;  ///< What it gives depends on its quality.

  bool operator==(const RestKind&) const = default;
};

/// What one rest gives one character at one quality, in the order that it is given.
struct RestGains {
  int recover_dice = 0;
  int temporary_dice = 0;
  int hit_points = 0;
  int exhaustion = 0;  ///< Levels removed.
  int spend_dice = 0;  ///< At most.
  // For features that come back like hit dice:
  double dice_share = 0;
  int least_dice = 0;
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
  EnumMap<Purchase, int> costs;                    ///< In recovery points; 0 for what is not on sale.
  Remedies remedies;
  bool operator==(const MemberRules&) const = default;
};

}  // namespace respite
