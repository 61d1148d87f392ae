// What a hit or a failed save does, read clause by clause.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/creature/action.hpp"

namespace respite::importing {

/// The sentences of `text`, which has no line ends. "Failure:" and its like also start one.
std::vector<std::string_view> sentences_of(std::string_view text);

/// Adds damage and effects to `strike`, and returns the words that it did not understand. A clause that hangs
/// on a circumstance is taken only if the circumstance is understood too.
std::vector<std::string> read_clauses(std::string_view text, Strike& strike);

/// Whether the strike does anything to its target.
bool has_consequences(const Strike& strike);

}  // namespace respite::importing
