// Where each part of a TOML text is written, which the parser does not keep.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "sim/input/node.hpp"

namespace respite::input {

/// Keys, and positions in lists counted from 0. Unlike a dotted path, it can hold any key.
using Route = std::vector<Node>;

struct Written {
  /// `[a.b]`; `key = value` on a line of its own; a part of an inline table or list.
  enum class Kind : std::uint8_t { header, line, inner };

  Kind kind = Kind::line;
  Route route;
  std::size_t implied = 0;  ///< How much of the route comes from the header or the value around it.
  std::size_t begin = 0;
  std::size_t value = 0;  ///< Where the value begins.
  std::size_t end = 0;
};

/// In the order in which they begin. The text must be valid.
std::vector<Written> layout_of(std::string_view text);

/// The position just after the string that opens at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start);

}  // namespace respite::input
