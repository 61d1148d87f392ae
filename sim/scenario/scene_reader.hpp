#pragma once

#include "sim/scenario/cast.hpp"

namespace respite::scenario {

/// The keys that go with a step's `fight`, once that is read: `allies`, `waves`, `escapes`, `win`, `fail` and
/// `go_for`. A drawn fight has at most `most_drawn` foes. While the schema is being listed there is no
/// `cast`.
void describe_scene(input::Fields& fields, Step& step, int most_drawn, Cast* cast);

}  // namespace respite::scenario
