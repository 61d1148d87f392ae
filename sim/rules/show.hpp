// The text of `respite list` and `respite show`. Each takes a built-in name or a file, and throws `BadInput`.
#pragma once

#include <string>
#include <string_view>

namespace respite::rules {

/// The one-line summary of a built-in file in "rules", "settings" or "ailments"; see `input::builtin_names`.
std::string summary_of(std::string_view folder, std::string_view name);

std::string show_rule_set(std::string_view name_or_path);
std::string show_setting(std::string_view name_or_path);
std::string show_ailment(std::string_view name_or_path);

}  // namespace respite::rules
