// What the characters of a text do when they are shown. Messages about input and reports both need this.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace respite {

/// `text` on one line and harmless: control characters, direction overrides and bytes that are not UTF-8 are
/// spelt out (\n, \x1b, \u202e).
std::string terminal_safe(std::string_view text);

/// The columns that `text` takes on a terminal.
std::size_t display_width(std::string_view text);

}  // namespace respite
