// The exact mix of qualities that a setting gives over many nights, before anything that the party does.
#pragma once

#include <span>

#include "engine/resting/quality.hpp"

namespace respite::rules {

struct LongRun {
  EnumMap<Factor, Weights> factors;
  Weights wounded;    ///< The overall quality when medical attention counts.
  Weights unwounded;  ///< And when it does not.
};

LongRun long_run(const Setting& setting);

/// The share of nights at each rating, for a chain that starts by `start`.
Weights long_run(std::span<const Odds> after, const Weights& start);

}  // namespace respite::rules
