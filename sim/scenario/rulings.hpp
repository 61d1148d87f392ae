// The part of a plan that depends on the rule set.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/rules/rule_set.hpp"
#include "sim/scenario/itinerary.hpp"

namespace respite::scenario {

/// The fights until the party's next rest of each kind, this one included.
struct Expectation {
  int until_short_rest = 1;
  int until_long_rest = 1;
  int until_dawn = 1;
  bool operator==(const Expectation&) const = default;
};

/// What the party can foresee of one stage.
struct Forecast {
  /// Scripted days: for each fight of each day.
  std::vector<Expectation> fights;
  bool long_rest_nightly = false;
  int days_to_long_rest = 0;  ///< Of lying up; 0 if the stage is too short, or the refuge unfit.
  bool operator==(const Forecast&) const = default;
};

struct AilmentList {
  rules::Ailments list;
  bool operator==(const AilmentList& other) const { return list == other.list || *list == *other.list; }
};

struct Rulings {
  RestRules resting;
  AilmentList ailments;                           ///< The scenario's, and then the rule set's.
  std::vector<std::vector<MemberRules>> members;  ///< For each roster.
  std::vector<Forecast> forecasts;                ///< For each stage.
  bool gets_long_rest = false;
  bool operator==(const Rulings&) const = default;
};

Rulings work_out(const rules::RuleSet& rule_set, const Itinerary& itinerary, input::Problems& problems);

}  // namespace respite::scenario
