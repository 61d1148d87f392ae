#include "sim/studies/cancelling.hpp"

#include <fmt/core.h>

#include <span>

namespace respite::studies {
namespace {

using scenario::Documents;
using Axes = std::span<const Axis>;

/// With the last value of the axis, or else the first.
Documents at_end(Documents documents, const Axis& axis, bool last) {
  return edited(std::move(documents), axis.edits(last ? axis.values.size() - 1 : 0));
}

/// The axis by which the first is undone, perhaps with those between them; or null. Judged at their ends.
const Axis* cancelling(Axes axes, const Documents& documents) {
  for (const bool own_end : {false, true}) {
    for (const bool their_end : {false, true}) {
      Documents with = at_end(documents, axes.front(), own_end);
      Documents without = documents;
      if (with == without) break;
      for (const Axis& later : axes.subspan(1)) {
        with = at_end(std::move(with), later, their_end);
        // An axis that needs the first is not what undoes it.
        if (!input::Problems().attempt({}, [&] { without = at_end(without, later, their_end); })) continue;
        if (with == without) return &later;
      }
    }
  }
  return nullptr;
}

}  // namespace

void refuse_cancelled_axes(const Documents& documents, const CellGrid& grid) {
  Documents before = documents;
  for (Axes axes = grid.axes(); axes.size() > 1; axes = axes.subspan(1)) {
    const Axis* later = nullptr;
    // What is wrong with a value comes to light in its cells.
    input::Problems().attempt({}, [&] {
      later = cancelling(axes, before);
      before = at_end(before, axes.front(), false);
    });
    if (later == nullptr) continue;
    throw input::BadInput(
        fmt::format("--vary {1} comes after --vary {0} and undoes it; put {1} first, or leave one out",
                    axes.front().key, later->key));
  }
}

}  // namespace respite::studies
