// Days that a script lays out.
#pragma once

#include "sim/expedition/trial.hpp"

namespace respite::expedition {

Survey survey_scripted_days(Trial& trial, const scenario::Stage& stage, Stream stream);

/// Plays a stage with `steps`, as far as the party is willing to.
Fate play_scripted_days(Trial& trial, const scenario::Stage& stage, const scenario::Forecast& forecast,
                        Survey survey, Stream stream);

}  // namespace respite::expedition
