#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "sim/input/problems.hpp"

namespace respite::testing {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline void insist(bool holds) {
  if (!holds) std::abort();
}

/// Whether `parse` took its input. Refusing it is fine; any other exception ends the program.
template <class Parse>
bool accepted(const Parse& parse) {
  return input::Problems().attempt({}, parse);
}

}  // namespace respite::testing
