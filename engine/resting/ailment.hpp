// Diseases, poisons, curses and hardships: whatever runs its course over days.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/creature/effect.hpp"
#include "engine/resting/quality.hpp"

namespace respite {

RESPITE_NAMED_ENUM(AilmentKind, disease, poison, curse, hardship)

// clang-format off
RESPITE_NAMED_ENUM(Symptom,
    no_rest_hit_points,  // a long rest gives none of its own
    only_magic_heals,    // nor do other rests and hit dice
    no_rest,             // no benefit from any rest
    own_exhaustion,      // rests remove no exhaustion, and recovery points leave the level it began with
    fixed_exhaustion)    // neither rests nor recovery points remove any

RESPITE_NAMED_ENUM(AilmentEnd,
    cure,           // only magic ends it
    save,           // one successful save
    no_exhaustion,  // a successful save that leaves no exhaustion
    relief,         // a day without a new exposure
    at_once)        // it has only an onset
// clang-format on

RESPITE_NAMED_ENUM(Interval, day, long_rest)

/// Every save is a Constitution save. A DC of 0 allows none.
struct Ailment {
  std::string name;
  AilmentKind kind = AilmentKind::disease;

  int catch_dc = 0;                  ///< On exposure. A monster's attack has its own save.
  int catch_dc_step = 0;             ///< For each earlier exposure in a row, as the hours of a forced march.
  bool food_averts = false;          ///< A spell that makes food prevents the exposure.
  Roll incubation;                   ///< Nights until the onset.
  bool constitution_delays = false;  ///< The modifier is added to the incubation, which is then at least 1.

  Effect onset;
  Conditions conditions;
  EnumSet<Symptom> symptoms;
  int own_exhaustion = 0;  ///< The levels that it begins with.

  Interval every = Interval::day;
  int dc = 0;
  Effect failure;
  Effect success;
  AilmentEnd ends = AilmentEnd::cure;
  int cure_level = 0;  ///< The lowest level of spell that cures it; above 0, no feature does.

  /// Whether having it changes nothing in play, as lycanthropy.
  [[nodiscard]] bool harmless() const {
    return conditions.empty() && symptoms.empty() && onset.changes.empty() && failure.changes.empty() &&
           success.changes.empty();
  }
  bool operator==(const Ailment&) const = default;
};

/// The risk of sleeping rough.
struct Exposure {
  struct Risk {
    std::uint8_t ailment = 0;
    double share = 1;  ///< Those of one factor sum to 1.
    bool operator==(const Risk&) const = default;
  };

  EnumMap<Quality, double> chance;  ///< For each character, night and factor with that rating.
  EnumMap<Factor, std::vector<Risk>> risks;

  [[nodiscard]] bool any() const { return chance != EnumMap<Quality, double>{}; }
  bool operator==(const Exposure&) const = default;
};

}  // namespace respite
