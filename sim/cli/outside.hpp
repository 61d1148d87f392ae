#pragma once

#include <iosfwd>
#include <string_view>

#include "sim/input/file_log.hpp"

namespace respite::cli {

/// Names each file in the `log` that lies outside the folder of `scenario`, which for a built-in one is the
/// working folder. A file from someone else can name any path, and its user should know what it took.
void name_outside_files(const input::FileLog& log, std::string_view scenario, std::ostream& err);

}  // namespace respite::cli
