// One rest, of whatever kind.
#pragma once

#include <span>
#include "engine/resting/camp_state.hpp"

namespace respite {

/// The party finishes a rest, each at the quality that they were last given. `extends` makes it a day of an
/// extended rest.
void finish_rest(CampState& camp, const Booking& booking, bool extends);

/// Gives these members the benefits of a short rest, by magic and in no time.
void grant_short_rest(CampState& camp, std::span<Creature* const> members);

}  // namespace respite
