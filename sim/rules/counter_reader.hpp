// A rule set's counters, from its document.
#pragma once

#include "engine/creature/harm_rules.hpp"
#include "sim/content/cues.hpp"
#include "sim/content/scope.hpp"

namespace respite::rules {

/// With `{}` for the amount: "has {} off its maximum".
std::string_view phrase_for(Penalty penalty);

/// As formulas write them. Records a problem for each that a formula could not, given `scope`.
std::vector<std::string> counter_names(const input::Node& counters, content::Scope scope,
                                       input::Problems& problems);

/// Reads the key `counters`, with a trigger for each that `resets`. `scope` has their names.
void describe_counters(input::Fields& fields, HarmRules& rules, const content::Scope& scope,
                       const std::vector<content::NamedCue>& cues);

}  // namespace respite::rules
