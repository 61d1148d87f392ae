#pragma once

#include "engine/creature/profile.hpp"
#include "sim/content/glossary.hpp"
#include "sim/input/fields.hpp"

namespace respite::content {

/// The keys `pools` and `traits`.
void describe_pools_and_traits(input::Fields& fields, Profile& profile, const Glossary& glossary);

}  // namespace respite::content
