#pragma once

#include "sim/scenario/documents.hpp"
#include "sim/studies/grid.hpp"

namespace respite::studies {

/// Throws `input::BadInput` if later axes undo all that an earlier one does, for then the earlier one's
/// column would tell of values that were never played.
void refuse_cancelled_axes(const scenario::Documents& documents, const CellGrid& grid);

}  // namespace respite::studies
