#pragma once

#include <optional>

#include "sim/studies/study.hpp"

namespace respite::studies {

/// Shares out the difference between the first two rule sets among the clauses in which they differ:
/// explain.csv and explain_alone.csv. Throws `input::BadInput` if there is only one rule set. The second
/// table may be given fewer trials, since nothing in it has to add up to the run's difference.
Findings explain(const Subject& subject, std::uint64_t trials, Workers& workers,
                 std::optional<std::uint64_t> trials_alone = {});

}  // namespace respite::studies
