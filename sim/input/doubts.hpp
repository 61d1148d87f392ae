// What could be read as a number or a key, but is likelier to be a slip.
#pragma once

#include <string>
#include <string_view>

#include "sim/input/problems.hpp"

namespace respite::input {

/// "10.000": ten in some countries, and ten thousand in others.
bool may_be_thousands(std::string_view text);

/// "1-4" or "1 to 4", as "1..4"; otherwise "".
std::string as_range(std::string_view text);

/// Why `text` should not be taken for a whole number, or "" if there is no doubt.
std::string doubt_about_count(std::string_view text);

/// Throws the unknown keys among `problems`. For a document that is read only to check its spelling, and that
/// need not be whole or make sense by itself.
void refuse_unknown_keys(const Problems& problems);

}  // namespace respite::input
