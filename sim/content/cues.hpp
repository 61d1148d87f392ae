// The events that a trigger waits for, as `on` names them: "drop", "long-rest-start", "stress-rise".
#pragma once

#include <string>
#include <vector>

#include "engine/creature/trigger.hpp"
#include "sim/input/node.hpp"

namespace respite::content {

struct NamedCue {
  std::string name;
  Cue cue = Cue::damage;
  Which which = 0;
  std::string clause;  ///< "When a character drops to 0 hit points".
};

/// Every event that can be named, given the names of a rule set's rests and counters.
std::vector<NamedCue> cues_with(const std::vector<std::string>& rests,
                                const std::vector<std::string>& counters);

/// Those that `on` names: one, a list, or one text with commas. Throws `BadInput`.
std::vector<NamedCue> cues_named(const input::Node& on, const std::vector<NamedCue>& known);

void wait_for(Trigger& trigger, const std::vector<NamedCue>& cues);

}  // namespace respite::content
