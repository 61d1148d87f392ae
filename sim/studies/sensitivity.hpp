#pragma once

#include "sim/studies/study.hpp"

namespace respite::studies {

/// Changes each reading, tactic and assumed figure in turn, and ranks the changes by how far they move the
/// difference between the first two rule sets: sensitivity.csv. Throws `input::BadInput`.
Findings sensitivity(const Subject& subject, const Metric& metric, std::uint64_t trials, Workers& workers);

}  // namespace respite::studies
