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

  /// A whole trait or action, as major or minor by what its text speaks of.
  void add_entry(std::string_view name, std::string_view text);
  /// Some of the words of a trait or action.
  void add_words(std::string_view name, std::string_view words);

  /// As `left_out` and `left_out_minor`.
  void write_to(input::Node& creature) const;
};

}  // namespace respite::importing
