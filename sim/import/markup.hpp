// HTML and Markdown, reduced to the words that they show.
#pragma once

#include <string>
#include <string_view>

namespace respite::importing {

/// With entities decoded and no tags. Bold and italic become `**` and `*`. Lines keep their numbers: a
/// paragraph or break within one is a "\r".
std::string without_html(std::string_view text);

/// Without emphasis and links, with plain punctuation, single spaces and "\n" between lines.
std::string without_markdown(std::string_view text);

inline std::string plain_text(std::string_view text) { return without_markdown(without_html(text)); }

}  // namespace respite::importing
