// What a character can tell of its triggers beforehand, with dice taken at their mean.
#pragma once

#include "engine/harm/figuring.hpp"

namespace respite {

/// How much of `verb` the occasion is sure to bring.
int foresee(const Figuring& figuring, Verb verb);

/// The benefits that the occasion is sure to withhold.
EnumSet<Benefit> foresee_withheld(const Figuring& figuring);

/// Whether the occasion could give back anything that the character lacks.
bool could_mend(const Figuring& figuring);

}  // namespace respite
