#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace respite::api {

/// A request in words, as a command line gives it and run.json keeps it. A value that makes no sense throws
/// bad input.
struct Arguments {
  std::string command;
  std::vector<std::string> operands;
  /// The values of each option that was given; a switch has none.
  std::map<std::string, std::vector<std::string>, std::less<>> options;

  [[nodiscard]] bool has(std::string_view option) const { return options.contains(option); }
  [[nodiscard]] std::vector<std::string> all(std::string_view option) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view option) const;
  [[nodiscard]] std::optional<std::uint64_t> whole(std::string_view option, std::uint64_t least,
                                                   std::uint64_t most) const;
  [[nodiscard]] std::optional<double> number(std::string_view option) const;
};

}  // namespace respite::api
