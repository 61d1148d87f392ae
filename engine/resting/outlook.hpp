// What the party can expect from resting, for when it plans. See the same names in camp.hpp.
#pragma once

#include "engine/resting/camp.hpp"
#include "engine/resting/camp_state.hpp"

namespace respite::outlook {

std::optional<int> helpless_until(const CampState& camp);
RestValue value_of(const CampState& camp, int kind);
bool saves_dice_before_night(const CampState& camp, int kind);
bool whole(const CampState& camp, int member);
bool can_improve(const CampState& camp, int member, const Day& day);

}  // namespace respite::outlook
