#include "reports/terminal_text.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>

namespace respite::reports {
namespace {

constexpr utf8proc_int32_t kNotUtf8 = -1;
constexpr std::size_t kNarrowestWrap = 30;

/// Calls `visit(code, bytes)` for each character, and for each byte that is not part of one.
template <typename Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t code = kNotUtf8;
    const auto read = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &code);
    const std::size_t size = read > 0 ? read : 1;
    visit(code, text.substr(0, size));
    text.remove_prefix(size);
  }
}

bool changes_direction(utf8proc_int32_t code) {
  return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

std::string spaces(std::size_t count) {
  std::string text(count, ' ');
  return text;
}

}  // namespace

std::string terminal_safe(std::string_view text) {
  std::string safe;
  for_each_character(text, [&](utf8proc_int32_t code, std::string_view bytes) {
    if (code == '\n') {
      safe += "\\n";
    } else if (code == '\t') {
      safe += "\\t";
    } else if (code < ' ' || code == 0x7f) {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes.front()));
    } else if ((code >= 0x80 && code < 0xa0) || changes_direction(code)) {
      safe += fmt::format("\\u{:04x}", code);
    } else {
      safe += bytes;
    }
  });
  return safe;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for_each_character(text, [&](utf8proc_int32_t code, std::string_view) {
    width += code == kNotUtf8 ? 1 : utf8proc_charwidth(code);
  });
  return width;
}

std::string wrapped(std::string_view text, std::string_view lead, std::size_t width) {
  const std::string safe = terminal_safe(text);
  const std::size_t indent = display_width(lead);
  width = std::max(width, indent + kNarrowestWrap);
  std::string out(lead);
  std::size_t column = indent;
  for (std::size_t start = 0; start < safe.size();) {
    // A word comes with the spaces before it, which a line break replaces.
    const std::size_t letters = std::min(safe.find_first_not_of(' ', start), safe.size());
    const std::size_t end = std::min(safe.find(' ', letters), safe.size());
    if (column > indent && column + display_width(safe.substr(start, end - start)) > width) {
      out += '\n' + spaces(indent);
      column = indent;
      start = letters;
    }
    const std::string word = safe.substr(start, end - start);
    out += word;
    column += display_width(word);
    start = end;
  }
  out.erase(out.find_last_not_of(' ') + 1);
  return out + '\n';
}

std::string aligned(const std::vector<std::vector<std::string>>& rows, const std::vector<Align>& alignments,
                    std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(terminal_safe(row[i])));
    }
  }
  std::string out;
  for (const auto& row : rows) {
    std::string line(indent);
    std::string_view last;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const bool right = i < alignments.size() && alignments[i] == Align::right;
      if (i + 1 == widths.size() && !right) {
        last = row[i];
        break;
      }
      const std::string cell = terminal_safe(row[i]);
      const std::string padding = spaces(widths[i] - display_width(cell));
      line += right ? padding + cell : cell + padding;
      line += "  ";
    }
    out += wrapped(last, line);
  }
  return out;
}

}  // namespace respite::reports
