#pragma once

#include <memory>
#include <type_traits>

namespace respite {

/// As `object = {}`, for which GCC builds a blank one piecemeal and then stalls in copying it.
template <class Plain>
Plain& renew(Plain& object) {
  static_assert(std::is_trivially_destructible_v<Plain>);
  return *std::construct_at(&object);
}

}  // namespace respite
