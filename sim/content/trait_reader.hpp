#pragma once

#include "engine/creature/profile.hpp"
#include "sim/input/fields.hpp"

namespace respite::content {

/// The keys `pools` and `traits`.
void describe_pools_and_traits(input::Fields& fields, Profile& profile);

}  // namespace respite::content
