#include "reports/terminal_text.hpp"

#include <algorithm>

namespace respite::reports {
namespace {

constexpr std::size_t kNarrowestWrap = 30;

std::string spaces(std::size_t count) {
  std::string text(count, ' ');
  return text;
}

}  // namespace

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
