// Days that the party plans for itself.
#pragma once

#include "sim/expedition/trial.hpp"

namespace respite::expedition {

Survey survey_planned_days(Trial& trial, const scenario::Stage& stage, Stream stream);

/// Plays a stage with `fights`, until they are won, or the party is dead, goes home or runs out of time.
Fate play_planned_days(Trial& trial, const scenario::Stage& stage, const scenario::Forecast& forecast,
                       Survey survey, Stream stream);

}  // namespace respite::expedition
