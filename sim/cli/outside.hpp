#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace respite::cli {

/// Names each of the `paths` that lies outside the folder of `scenario`, which for a built-in one is the
/// working folder. A file from someone else can name any path, and its user should know what it took.
void name_outside_files(const std::vector<std::string>& paths, std::string_view scenario, std::ostream& err);

}  // namespace respite::cli
