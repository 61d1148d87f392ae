// What a creature has that the import does not carry over.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/input/node.hpp"

namespace respite::importing {

struct Omissions {
  std::vector<std::string> major;  ///< Could change a fight.
  std::vector<std::string> minor;

  /// Something that is left out whole, as major or minor by what its words speak of.
  void add(std::string_view name, std::string_view words);
  /// A key or column that is not known.
  void add_key(std::string_view key, std::string_view value);

  /// As `left_out` and `left_out_minor`.
  void write_to(input::Node& creature) const;
};

}  // namespace respite::importing
