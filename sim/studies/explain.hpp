#pragma once

#include "sim/studies/study.hpp"

namespace respite::studies {

/// Shares out the difference between the first two rule sets among the clauses in which they differ:
/// explain.csv and explain_alone.csv. Throws `input::BadInput` if there is only one rule set.
Findings explain(const Subject& subject, std::uint64_t trials, Workers& workers);

}  // namespace respite::studies
