#pragma once

#include <vector>

#include "engine/world/world.hpp"
#include "sim/scenario/rulings.hpp"

namespace respite::expedition {

/// Shares out what the party finds.
class Quartermaster {
 public:
  /// The itinerary must outlive it.
  Quartermaster(const scenario::Itinerary& itinerary, const scenario::Rulings& rulings);

  /// Each thing goes to the living member who can use it and has least. A counter that is each member's own
  /// rises for all.
  void share_out(World& world, std::size_t roster, const scenario::Loot& loot) const;

 private:
  static constexpr int kNoUse = -1;

  const std::vector<scenario::Findable>& findables_;
  /// The pool or counter that takes it, by roster, then by findable, then by member.
  std::vector<std::vector<std::vector<int>>> places_;
};

}  // namespace respite::expedition
