// Values of a sweep that name files: `--vary party=veterans.csv,novices.csv`.
#pragma once

#include <string>
#include <vector>

#include "sim/scenario/documents.hpp"
#include "sim/scenario/parts.hpp"
#include "sim/studies/axis.hpp"

namespace respite::studies {

struct VariedFiles {
  std::vector<std::string> read;
  /// Some file has no copy, as one that is too large or has a monster that could not be imported.
  bool any_still_needed = false;
};

/// Fills in the axes' `contents`, so that each file is read once and the sweep's record holds it.
VariedFiles copy_in_files(std::vector<Axis>& axes, const scenario::Documents& documents);

/// The axes without whatever their files hold that has no part in any cell.
std::vector<Axis> shareable(std::vector<Axis> axes, const scenario::Documents& documents,
                            scenario::Parts parts);

}  // namespace respite::studies
