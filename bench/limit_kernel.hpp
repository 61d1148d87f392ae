// The reference fight (tests/cases/reference-fight.toml, standard rules) with every number compiled in.
// It is the yardstick for engine throughput: what is left when nothing is configurable.
#pragma once

namespace respite::kernel {

struct Totals {
  long deaths = 0, wipes = 0, attacks = 0;
};

/// Plays the same fights on every call.
Totals play(long fights);

}  // namespace respite::kernel
