// Built-in content by edition. data/2024/FOLDER holds only what differs from data/FOLDER.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/core/vocabulary.hpp"
#include "sim/input/builtin_file.hpp"
#include "sim/input/fields.hpp"

namespace respite::content {

/// The form of an edition: its year.
struct EditionForm {
  static Edition parse(const input::Node& node);
  static void read(const input::Node& node, Edition& edition, input::Fields& /*fields*/) {
    edition = parse(node);
  }
  static input::Node schema(Edition edition, input::Fields& fields);
};

/// That which a table's `edition` names, or else `usual`. Whoever reads the table reports a bad one.
Edition edition_of(const input::Node& table, Edition usual);

/// "spells", or "2024/spells".
std::string folder_of(std::string_view folder, Edition edition);

/// Parses a file, on every call. One with `as_in_2014`, true or another name, is merged over that file of
/// 2014, less the keys in its `drops`.
input::Node parse_content(const input::BuiltinFile& file);

/// The edition's own file of this name, or else that of 2014, parsed once; null if there is neither.
const input::Node* find_content(std::string_view folder, std::string_view name, Edition edition);

/// All that `find_content` finds, in the alphabet's order.
std::vector<std::string> content_names(std::string_view folder, Edition edition);

}  // namespace respite::content
