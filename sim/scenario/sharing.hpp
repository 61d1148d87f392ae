// What of a scenario goes into results, which get sent on.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/scenario/documents.hpp"
#include "sim/scenario/parts.hpp"

namespace respite::scenario {

/// A scenario can name any file on its user's machine. This gives documents that play alike, without whatever
/// was copied in from other files and has no part in them; or nothing, if there is no such thing.
std::optional<Documents> shareable(const Documents& documents, const Parts& parts);

/// The same for the lists of a file that a study includes. `source` tells it from others in the same cell.
void sift(input::Node& lists, const Parts& parts, std::string_view source);

/// Leaves only where it is, since the cause quotes its file.
void conceal(Unread& unread);

/// A node's keys and values, as text to look for names in.
std::string words_in(const input::Node& node);

}  // namespace respite::scenario
