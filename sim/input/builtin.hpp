// The TOML files under data/, compiled into the program. Nothing is read until it is asked for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/input/builtin_file.hpp"
#include "sim/input/node.hpp"

namespace respite::input {

/// The files in `folder` ("rules") and below it, by path.
std::vector<BuiltinFile> builtin_files(std::string_view folder);
std::vector<std::string> builtin_names(std::string_view folder);

/// The file in or below `folder` whose name is the `same_name`, or null.
const BuiltinFile* find_builtin(std::string_view folder, std::string_view name);

/// The file at exactly this path, or null.
const BuiltinFile* find_builtin(std::string_view path);

/// A built-in document by name or else a user's file, whose path is taken from the folder of the file
/// `beside`. Throws `BadInput` with the nearest name, calling the thing `what` ("rule set").
Node load_document(std::string_view folder, std::string_view name_or_path, std::string_view what,
                   const Place& beside = {});

/// `path` as seen from the folder of the file that names it; unchanged if that place is not a file on disk.
std::string path_beside(const Place& place, std::string_view path);

}  // namespace respite::input
