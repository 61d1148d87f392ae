#pragma once

#include <string>
#include <string_view>

#include "sim/scenario/documents.hpp"

namespace respite::studies {

/// Ends the summary of such a file.
inline constexpr std::string_view kTunedMark = ", as respite tune left it.";

/// The shortest file that gives this rule set anywhere: what it changes in a built-in one, or else all of it.
/// It has no name, so it takes that of its file.
std::string rule_file(const scenario::RuleSetDocument& rule_set);

}  // namespace respite::studies
