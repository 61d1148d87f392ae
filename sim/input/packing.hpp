// A document as bytes, which are many times quicker to read than its text. Only one build reads them, so the
// form is no stored format.
#pragma once

#include <string>
#include <string_view>

#include "sim/input/node.hpp"

namespace respite::input {

std::string pack(const Node& document);

/// What `pack` was given, with its lines in `file`. The bytes are trusted.
Node unpack(std::string_view bytes, const Place& file);

}  // namespace respite::input
