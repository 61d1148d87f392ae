// What a scenario takes for granted, and what else it might have.
#pragma once

#include <vector>

#include "sim/scenario/compiler.hpp"
#include "sim/scenario/reader.hpp"

namespace respite::scenario {

/// `exposed` is whether any rule set of the run risks disease at night.
std::vector<Assumption> assumptions_of(const Scenario& scenario, bool exposed);
std::vector<Dial> dials_of(const Scenario& scenario, const Documents& documents, bool exposed);

}  // namespace respite::scenario
