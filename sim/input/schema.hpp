#pragma once

#include "sim/input/node.hpp"

namespace respite::input {

/// The same JSON Schema with each large part stated once, under `definitions`. Forms repeat their parts
/// wherever they are used, which for a scenario comes to megabytes.
Node with_shared_definitions(Node schema);

}  // namespace respite::input
