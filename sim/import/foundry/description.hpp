// An item's description as Foundry shows it, with commands such as [[/save]] filled in from the item's data.
#pragma once

#include <string>
#include <vector>

#include "sim/import/foundry/activity.hpp"

namespace respite::importing::foundry {

struct Description {
  std::string text;
  /// It opened with the commands that stand for the data's attack and damage, which are left off `text`.
  bool follows_attack = false;
};

Description description_of(const input::Node& item, const std::vector<Activity>& activities,
                           const Actor& actor);

}  // namespace respite::importing::foundry
