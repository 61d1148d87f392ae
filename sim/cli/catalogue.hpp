// Everything that `list` and `show` know by name.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace respite::cli {

struct Kind {
  /// In the plural: "monsters".
  std::string_view name;
  std::vector<std::string> (*names)();
  /// A line for each.
  std::string (*list)();
  /// `name` is one of `names` or, if the kind `takes_files`, a path. Only classes depend on the level.
  std::string (*show)(const std::string& name, int level);
  bool takes_files = false;
};

std::span<const Kind> kinds();
std::vector<std::string> kind_names();

/// By its name or the singular. Throws bad input with the nearest.
const Kind& find_kind(std::string_view name);

}  // namespace respite::cli
