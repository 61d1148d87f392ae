// What of a scenario goes into results, which get sent on.
#pragma once

#include <optional>

#include "sim/scenario/documents.hpp"
#include "sim/scenario/parts.hpp"

namespace respite::scenario {

/// A scenario can name any file on its user's machine. This gives documents that play alike, without whatever
/// was copied in from other files and has no part in them; or nothing, if there is no such thing.
std::optional<Documents> shareable(const Documents& documents, const Parts& parts);

}  // namespace respite::scenario
