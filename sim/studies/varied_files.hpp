// Values of a sweep that name files: `--vary party=veterans.csv,novices.csv`.
#pragma once

#include <string>
#include <vector>

#include "sim/scenario/documents.hpp"
#include "sim/studies/axis.hpp"

namespace respite::studies {

struct VariedFiles {
  std::vector<std::string> read;
  /// Some file changes more than the key's own value, as one of a class does, and so has no copy.
  bool any_still_needed = false;
};

/// Fills in the axes' `contents`, so that each file is read once and the sweep's record holds it.
VariedFiles copy_in_files(std::vector<Axis>& axes, const scenario::Documents& documents);

}  // namespace respite::studies
