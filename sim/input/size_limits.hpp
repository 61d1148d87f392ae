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

inline void check_values(std::size_t values, const Place& place) {
  if (values <= kMaxValuesInFile) return;
  throw BadInput(place, "more than " + std::to_string(kMaxValuesInFile) + " values in one file");
}

}  // namespace respite::input
