// Text laid out for a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "text/characters.hpp"

namespace respite::reports {

inline constexpr std::size_t kTerminalWidth = 100;

using respite::display_width;
using respite::terminal_safe;

/// Safe text broken at spaces into lines of `width`, each ending in a newline. The first line starts with
/// `lead`, and the others are indented as far.
std::string wrapped(std::string_view text, std::string_view lead = "", std::size_t width = kTerminalWidth);

enum class Align { left, right };

/// Rows of safe text in columns two spaces apart, each line starting with `indent`. Columns that `alignments`
/// does not reach are aligned left. A last column on the left is wrapped to fit the terminal.
std::string aligned(const std::vector<std::vector<std::string>>& rows,
                    const std::vector<Align>& alignments = {}, std::string_view indent = "");

}  // namespace respite::reports
