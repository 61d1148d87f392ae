// What an attacker adds to a hit: sneak attack, smite, hunter's mark and the like.
#pragma once

#include <cstddef>

#include "engine/battle/timing.hpp"
#include "engine/harm/wound.hpp"

namespace respite {

/// Gives the riders one at a time, since each may leave no need for the next.
class RiderChooser {
 public:
  RiderChooser(const Battle& battle, const Hit& hit);

  /// Null when there are no more.
  const Option* next(const Wound& so_far);

 private:
  [[nodiscard]] bool wants(const Option& rider, std::size_t index, const Wound& so_far) const;

  const Battle& battle_;
  const Hit& hit_;
  const Options& riders_;
  PoolMask usable_;
  std::size_t weighed_ = 0;
  const Option* smite_ = nullptr;  ///< The one that takes a slot, which goes last.
};

}  // namespace respite
