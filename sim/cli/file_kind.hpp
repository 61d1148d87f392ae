// The two kinds of file that users write.
#pragma once

#include <string_view>

#include "sim/input/fields.hpp"

namespace respite::cli {

RESPITE_NAMED_ENUM(FileKind, scenario, rules)

inline FileKind file_kind(std::string_view typed) { return input::choose<FileKind>(typed); }

}  // namespace respite::cli
