// Days that the party plans for itself.
#pragma once

#include "sim/expedition/trial.hpp"

namespace respite::expedition {

/// Plays a stage with `fights`, until they are won, or the party is dead, gives up or runs out of time.
Fate play_quest(Trial& trial, const scenario::Stage& stage, const scenario::Forecast& forecast,
                Stream stream);

}  // namespace respite::expedition
