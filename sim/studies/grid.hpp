#pragma once

#include <cstddef>
#include <vector>

#include "reports/table.hpp"
#include "sim/studies/axis.hpp"

namespace respite::studies {

/// Every combination of the axes' values. Cells are numbered with the last axis turning fastest.
class CellGrid {
 public:
  /// Throws `input::BadInput` for a key given twice, or too many cells.
  explicit CellGrid(std::vector<Axis> axes);

  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
  [[nodiscard]] std::size_t cells() const { return cells_; }
  /// How far apart two cells are that differ by one step along the axis.
  [[nodiscard]] std::size_t stride(std::size_t axis) const { return strides_[axis]; }
  [[nodiscard]] std::size_t position(std::size_t cell, std::size_t axis) const {
    return cell / strides_[axis] % axes_[axis].values.size();
  }

  [[nodiscard]] std::vector<input::Edit> edits(std::size_t cell) const;
  [[nodiscard]] std::vector<reports::Cell> labels(std::size_t cell) const;

 private:
  std::vector<Axis> axes_;
  std::vector<std::size_t> strides_;
  std::size_t cells_ = 1;
};

}  // namespace respite::studies
