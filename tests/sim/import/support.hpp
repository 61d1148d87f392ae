#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "sim/import/import.hpp"
#include "sim/input/formats.hpp"
#include "tests/support/catch.hpp"

namespace respite::testing {

inline input::Node first_of(std::string_view text, std::string_view list = "monsters") {
  const importing::Imported imported = importing::import_text(text, "file");
  REQUIRE_FALSE(imported.document[list].items().empty());
  return imported.document[list].items().front();
}

/// `node` as inline TOML.
inline std::string shown(const input::Node& node) {
  return node.is_nothing() ? "" : input::to_inline_toml(node);
}

/// The keys of `wanted`, a TOML document, have its values in `found`.
inline void check_has(const input::Node& found, std::string_view wanted) {
  const input::Node keys = input::parse_toml(wanted, "wanted");
  for (const input::Member& member : keys.members()) {
    INFO(member.key << " is " << shown(found[member.key]) << ", not " << shown(member.value));
    CHECK((found[member.key] == member.value));
  }
}

}  // namespace respite::testing
