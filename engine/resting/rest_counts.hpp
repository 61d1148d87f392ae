// How often each part of the resting rules came into play in one trial.
#pragma once

#include <cstdint>

#include "engine/resting/quality.hpp"

namespace respite {

// Each is counted once for each character that it concerns.
// clang-format off
RESPITE_NAMED_ENUM(RestEvent,
    quick_rests,             // rests that are neither short nor long, and gave something
    short_rests,
    long_rests,
    cap_binding,             // short or long rests at which the limit on dice stopped a character
    kit_lacking,             // rests at which dice went unspent for want of a kit
    dice_recovered,
    temporary_dice_gained,
    temporary_dice_wasted,
    points_rolled,
    points_spent,
    points_lost,
    exhaustion_bought,
    advantage_bought,
    ability_bought,
    maximum_bought,
    recuperations,
    exposures,
    ailments_caught,
    comfort_spells,          // castings for food or shelter
    revivals)
// clang-format on

struct RestCounts {
  EnumMap<Quality, std::int32_t> qualities;  ///< Nights, for each living character, where quality is used.
  EnumMap<RestEvent, std::int32_t> events;
};

}  // namespace respite
