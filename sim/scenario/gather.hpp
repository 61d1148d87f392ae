// Putting a scenario document into one shape that stands alone.
#pragma once

#include <string>
#include <vector>

#include "sim/scenario/documents.hpp"

namespace respite::scenario {

/// What an included file may hold.
inline const std::vector<std::string> kIncludedLists{"party",    "monsters", "spells",      "classes",
                                                     "ailments", "races",    "backgrounds", "subclasses",
                                                     "feats",    "items"};

/// Copies in the files that a scenario names, and hands its `level` and `quality` down to the members and
/// stages that lack them. Afterwards its lists are lists of tables, so that a path reaches every value. Doing
/// it again changes nothing. Throws `BadInput`.
void gather(input::Node& scenario, std::vector<Unread>& unread);

/// The entries for "fighter, cleric, 2 rogues". A name is that of one of `known` entries, or else a class.
input::Node party_from_text(const input::Node& text, const input::Node& known);

/// A list or table that points, for any problem, at where `source` was written.
input::Node placed_as(input::Node node, const input::Node& source);

}  // namespace respite::scenario
