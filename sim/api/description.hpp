// What was played, in words for the reports, which know nothing of scenarios and rule sets.
#pragma once

#include "sim/harness/findings.hpp"

namespace respite::api {

/// Two keys of run.json: `played`, on the party and what it faced; and `changes`, the clauses in which each
/// rule set differs from the first.
input::Node description_of(const harness::Subject& subject);

}  // namespace respite::api
