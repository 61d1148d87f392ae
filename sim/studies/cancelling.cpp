#include "sim/studies/cancelling.hpp"

#include <fmt/core.h>

#include <array>

namespace respite::studies {
namespace {

using scenario::Documents;

Documents edited(Documents documents, const Axis& axis, const input::Node& value) {
  if (!value.is_nothing()) scenario::apply(documents, {axis.key, value});
  return documents;
}

std::array<input::Node, 2> ends_of(const Axis& axis) {
  return {axis.effective(0), axis.effective(axis.values.size() - 1)};
}

/// Judged at the ends of the two axes.
bool cancels(const Axis& later, const Axis& earlier, const Documents& documents) {
  try {
    for (const input::Node& first : ends_of(earlier)) {
      const Documents changed = edited(documents, earlier, first);
      if (changed == documents) continue;
      for (const input::Node& second : ends_of(later)) {
        if (edited(changed, later, second) == edited(documents, later, second)) return true;
      }
    }
  } catch (const input::BadInput&) {
    return false;  // It may need a third axis; if not, the check of each cell will tell.
  }
  return false;
}

}  // namespace

void refuse_cancelled_axes(const Documents& documents, const Grid& grid) {
  const std::vector<Axis>& axes = grid.axes();
  for (auto earlier = axes.begin(); earlier != axes.end(); ++earlier) {
    for (auto later = earlier + 1; later != axes.end(); ++later) {
      if (!cancels(*later, *earlier, documents)) continue;
      throw input::BadInput(
          fmt::format("--vary {1} comes after --vary {0} and undoes it; put {1} first, or leave one out",
                      earlier->key, later->key));
    }
  }
}

}  // namespace respite::studies
