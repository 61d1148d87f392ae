// Apart from builtin.hpp so that the generated sources compile in an instant.
#pragma once

#include <string_view>

namespace respite::input {

class Node;

struct BuiltinFile {
  std::string_view path;  ///< Below data/: "rules/revised.toml".
  std::string_view text;

  /// "revised".
  [[nodiscard]] std::string_view name() const;
  /// Parses the text, on every call.
  [[nodiscard]] Node parse() const;
};

}  // namespace respite::input
