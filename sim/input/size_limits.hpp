// The limits on a document's shape, shared by the TOML and JSON readers.
#pragma once

#include <cstddef>
#include <string>

#include "sim/input/formats.hpp"

namespace respite::input {

inline void check_nesting(std::size_t depth, const Place& place) {
  if (depth <= kMaxNesting) return;
  throw BadInput(place, "nested more than " + std::to_string(kMaxNesting) + " deep");
}

inline void check_keys(std::size_t keys, const Place& place) {
  if (keys <= kMaxKeysInTable) return;
  throw BadInput(place, "more than " + std::to_string(kMaxKeysInTable) + " keys in one table");
}

/// An escape can spell what no file of text may hold, and results that held it could not be read.
inline std::string checked_text(std::string text, const Place& place) {
  if (text.find('\0') == std::string::npos) return text;
  throw BadInput(place, "text cannot hold the null character, U+0000");
}

inline void check_values(std::size_t values, const Place& place) {
  if (values <= kMaxValuesInFile) return;
  throw BadInput(place, "more than " + std::to_string(kMaxValuesInFile) + " values in one file");
}

}  // namespace respite::input
