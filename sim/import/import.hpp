// Other tools' files as documents in our own format. The format is told from the content.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/core/vocabulary.hpp"
#include "sim/input/node.hpp"

namespace respite::importing {

struct Imported {
  /// A table with a `monsters` list, a `party` list, or both. Each node has its creature's place.
  input::Node document = input::Node::table();
  /// What was not understood, as `Wight: Life Drain: "..."`. Each creature also lists its own in the
  /// document.
  std::vector<input::Problem> notes;
  /// Creatures that are not in the document at all, and why.
  std::vector<input::Problem> left_out;
  struct Missing {
    std::string name;
    bool is_member = false;
  };
  /// Who each of those is.
  std::vector<Missing> missing;
};

/// Throws `BadInput` if the file is unreadable, or if not one creature can be had from it. A character
/// that names no edition is of the `usual` one.
Imported import_file(const std::string& path, Edition usual = Edition::of_2014);

/// The same for text that is already read. `file` names it in messages.
Imported import_text(std::string_view text, std::string_view file, Edition usual = Edition::of_2014);

}  // namespace respite::importing
