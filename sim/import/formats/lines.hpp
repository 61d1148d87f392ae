// Pasted text and Markdown as lines of plain words, each remembering how it was set.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace respite::importing {

struct Line {
  int number = 0;
  std::string text;
  std::string lead;  ///< The bold or italic words that `text` starts with.
  bool bold = false;
  int heading = 0;  ///< Its level; 0 for a line that is none.
  bool bullet = false;
  bool after_gap = false;    ///< A blank line or a rule comes before it.
  bool after_frame = false;  ///< A block quote or Homebrewery's `{{monster }}` ended before it.
};

std::string_view without_edges(std::string_view text, std::string_view edges = " :|");

/// Leaves out blank lines, rules, comments and page furniture.
std::vector<Line> read_lines(std::string_view text);

}  // namespace respite::importing
