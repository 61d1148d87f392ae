// Small pieces of English.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace respite::reports {

/// A sentence names this many things at most, and counts the rest.
inline constexpr std::size_t kMostNamed = 3;

/// "a", "a and b", "a, b and c"
std::string listed(const std::vector<std::string>& items);

/// "1 trial", "10,000 trials"
std::string counted(std::uint64_t count, std::string_view noun);

std::string capitalised(std::string text);

/// One of the program's own names as a label: "failed_saves" is "Failed saves".
std::string label_of(std::string name);

}  // namespace respite::reports
