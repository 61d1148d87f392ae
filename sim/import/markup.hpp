// HTML and Markdown, reduced to the words that they show.
#pragma once

#include <string>
#include <string_view>

namespace respite::importing {

/// With entities decoded, a new line for each paragraph or break, and no tags. Bold and italic become `**`
/// and `*`.
std::string without_html(std::string_view text);

/// Also without emphasis and links, with plain punctuation and single spaces.
std::string plain_text(std::string_view text);

}  // namespace respite::importing
