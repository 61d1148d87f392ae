#pragma once

#include "sim/content/glossary.hpp"
#include "sim/input/fields.hpp"
#include "sim/scenario/room.hpp"

namespace respite::scenario {

/// The keys `hazard`, `save`, `targets`, `spot` and `disarm`.
void describe_hazard(input::Fields& fields, Hazard& hazard, const content::Glossary& glossary);

}  // namespace respite::scenario
