#pragma once

#include "sim/studies/journal.hpp"
#include "sim/studies/study.hpp"

namespace respite::studies {

/// The standard set of studies: the comparison, a sweep by level and quality, explain, sensitivity, tune and
/// one replay. A study that the scenario gives nothing to work on is left out, with a warning.
///
/// The comparison gets `trials`, and the studies the same parts of that as their defaults are of its default.
/// If the workers are stopped, the findings hold what was done by then. `journals` may be null.
Findings balance(const Subject& subject, const Metric& metric, std::uint64_t trials, JournalStore* journals,
                 Workers& workers);

}  // namespace respite::studies
