// A replay's story, folded by day and fight as far as each kind of report can.
#pragma once

#include <string>
#include <string_view>

#include "reports/content/replay.hpp"

namespace respite::reports {

/// The outline, or what the story unfolds.
std::string story_for_terminal(const Story& story);

std::string story_markdown(const Story& story, std::string (*escaped)(std::string_view));

std::string story_html(const Story& story);

}  // namespace respite::reports
