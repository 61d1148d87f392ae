#pragma once

#include <string>

#include "sim/scenario/documents.hpp"

namespace respite::studies {

/// The shortest file that gives this rule set anywhere: what it changes in a built-in one, or else all of it.
/// It has no name, so it takes that of its file.
std::string rule_file(const scenario::RuleSetDocument& rule_set);

}  // namespace respite::studies
