#pragma once

#include "sim/scenario/cast.hpp"

namespace respite::scenario {

/// The keys of a `[[stage]]`, whose `encounters` start as the scenario's. While the schema is being listed
/// there is no `cast`.
void describe_stage(input::Fields& fields, Stage& stage, Encounters encounters, Cast* cast);

}  // namespace respite::scenario
