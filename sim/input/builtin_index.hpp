// Between builtin.cpp and the source that embedder/main.cpp writes.
#pragma once

#include <span>

#include "sim/input/builtin_file.hpp"

namespace respite::input {

/// Every file below data/, in order of path.
std::span<const BuiltinFile> builtin_index();

}  // namespace respite::input
