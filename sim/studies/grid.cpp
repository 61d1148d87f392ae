#include "sim/studies/grid.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/input/text.hpp"

namespace respite::studies {

CellGrid::CellGrid(std::vector<Axis> axes) : axes_(std::move(axes)), strides_(axes_.size()) {
  for (std::size_t axis = axes_.size(); axis-- > 0;) {
    const std::string& key = axes_[axis].key;
    for (std::size_t earlier = 0; earlier < axis; ++earlier) {
      if (input::same_name(axes_[earlier].key, key)) {
        throw input::BadInput(fmt::format("{} is varied twice", input::in_quotes(key)));
      }
    }
    if (input::same_name(key, "rules")) throw input::BadInput("to compare rule sets, list them in --rules");
    strides_[axis] = cells_;
    cells_ *= axes_[axis].values.size();
    if (cells_ > kMaxCells) throw input::BadInput(fmt::format("a sweep has at most {} cells", kMaxCells));
  }
}

std::vector<input::Edit> CellGrid::edits(std::size_t cell) const {
  std::vector<input::Edit> edits;
  for (std::size_t axis = 0; axis < axes_.size(); ++axis)
    std::ranges::move(axes_[axis].edits(position(cell, axis)), std::back_inserter(edits));
  return edits;
}

std::vector<reports::Cell> CellGrid::labels(std::size_t cell) const {
  std::vector<reports::Cell> labels;
  labels.reserve(axes_.size());
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    labels.emplace_back(axes_[axis].label(position(cell, axis)));
  }
  return labels;
}

}  // namespace respite::studies
