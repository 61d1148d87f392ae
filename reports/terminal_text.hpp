// Text laid out for a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace respite::reports {

inline constexpr std::size_t kTerminalWidth = 100;

/// `text` on one line and harmless: control characters, direction overrides and bytes that are not UTF-8 are
/// spelt out (\n, \x1b, \u202e).
std::string terminal_safe(std::string_view text);

/// The columns that `text` takes on a terminal.
std::size_t display_width(std::string_view text);

/// Safe text broken at spaces into lines of `width`, each ending in a newline. The first line starts with
/// `lead`, and the others are indented as far.
std::string wrapped(std::string_view text, std::string_view lead = "", std::size_t width = kTerminalWidth);

enum class Align { left, right };

/// Rows of safe text in columns two spaces apart, each line starting with `indent`. Columns that `alignments`
/// does not reach are aligned left. A last column on the left is wrapped to fit the terminal.
std::string aligned(const std::vector<std::vector<std::string>>& rows,
                    const std::vector<Align>& alignments = {}, std::string_view indent = "");

}  // namespace respite::reports
