// Between builtin.cpp and the sources that cmake/EmbedData.cmake generates.
#pragma once

#include <span>

#include "sim/input/builtin_file.hpp"

namespace respite::input {

/// The files of each folder directly under data/, all in order of path.
std::span<const std::span<const BuiltinFile>> builtin_index();

}  // namespace respite::input
