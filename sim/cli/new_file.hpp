#pragma once

#include <string>
#include <string_view>

namespace respite::cli {

/// For a file that the user goes on to edit. Throws `BadInput` if there is one already.
/// Checks and creates in one step, so that not even a file made a moment ago is overwritten.
void create_file(const std::string& path, std::string_view text);

}  // namespace respite::cli
