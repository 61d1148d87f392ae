// A scenario under one rule set, worked out so that a trial has only to roll the dice.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/creature/profile.hpp"
#include "engine/world/tactics.hpp"

namespace respite::scenario {

inline constexpr int kMaxDays = 3650;

struct Member {
  std::string name;                        ///< Unique within the party.
  std::shared_ptr<const Profile> profile;  ///< As it sets out.
};

/// One of the rule set's own.
struct CounterName {
  std::string name;
  bool of_party = false;
};

struct Itinerary;
struct Rulings;

/// Immutable, and cheap to copy.
struct Plan {
  std::string rules;  ///< The rule set's name.
  std::vector<Member> party;
  std::vector<CounterName> counters;
  int days = 0;  ///< The most that a trial can last.
  bool has_fights = false;
  bool has_planned_days = false;
  bool measures_downtime = false;
  bool uses_quality = false;
  int top_level = 0;  ///< The level that a campaign rises to; 0 if nobody gains one.

  std::shared_ptr<const Itinerary> itinerary;
  std::shared_ptr<const Rulings> rulings;
};

/// True only if every trial of the two would go the same way, whatever their rule sets are called.
bool plays_alike(const Plan& a, const Plan& b);

/// The rare settings in which two plans differ, if they differ in nothing else. A trial of `played` that
/// consults none of them is also the trial of `other`.
std::optional<RareSettings> only_rare_differences(const Plan& played, const Plan& other);

}  // namespace respite::scenario
