// Apart from builtin.hpp so that the generated source compiles in an instant.
#pragma once

#include <string_view>

namespace respite::input {

class Node;

struct BuiltinFile {
  std::string_view path;  ///< Below data/: "rules/revised.toml".
  std::string_view name;  ///< "revised".
  std::string_view text;
  std::string_view packed;  ///< The text, as parsed during the build.

  /// A new copy of the document.
  [[nodiscard]] Node parse() const;
};

}  // namespace respite::input
