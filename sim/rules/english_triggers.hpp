// A rule set's own counters and triggers, in sentences.
#pragma once

#include <string>

#include "sim/input/node.hpp"

namespace respite::rules {

struct Amounts;

std::string counter_text(const std::string& name, const input::Node& counter, const Amounts& amounts);

/// "When a character drops to 0 hit points, it takes a scar of 2d6."
std::string trigger_text(const input::Node& trigger, const Amounts& amounts);

}  // namespace respite::rules
