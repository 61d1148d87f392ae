// What a hit or a failed save does, read clause by clause.
#pragma once

#include <initializer_list>
#include <string_view>

#include "engine/creature/action.hpp"
#include "sim/import/prose/passage.hpp"

namespace respite::importing {

/// Adds the damage and effects in these parts of the passage to `strike`. A clause that hangs on a
/// circumstance is taken only if the circumstance is understood too. False if the strike still does nothing.
bool read_clauses(Passage& passage, std::initializer_list<std::string_view> parts, Strike& strike);

}  // namespace respite::importing
