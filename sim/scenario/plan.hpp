// A scenario under one rule set, worked out so that a trial has only to roll the dice.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/creature/profile.hpp"

namespace respite::scenario {

inline constexpr int kMaxDays = 3650;

struct Member {
  std::string name;                        ///< Unique within the party.
  std::shared_ptr<const Profile> profile;  ///< As it sets out.
};

struct Course;

/// Immutable, and cheap to copy.
struct Plan {
  std::string rules;  ///< The rule set's name.
  std::vector<Member> party;
  int days = 0;  ///< The most that a trial can last.
  bool has_fights = false;
  bool has_planned_days = false;
  bool measures_downtime = false;
  bool uses_quality = false;
  std::shared_ptr<const Course> course;  ///< What a trial plays; see course.hpp.
};

/// True only if every trial of the two would go the same way, whatever their rule sets are called.
bool plays_alike(const Plan& a, const Plan& b);

}  // namespace respite::scenario
