#pragma once

#include "sim/input/node.hpp"

namespace respite::input {

/// Our own keyword for a value, or a list of such. JSON Schema says the value twice, so that nested lists
/// would double in size at each level.
inline constexpr std::string_view kOneOrMore = "oneOrMore";

/// True JSON Schema from what the forms give, with each large part stated once, under `definitions`.
Node with_shared_definitions(Node schema);

}  // namespace respite::input
