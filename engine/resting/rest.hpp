// One rest, of whatever kind.
#pragma once

#include "engine/resting/camp_state.hpp"

namespace respite {

/// Whether a rest of this kind that began now would count for the member.
bool can_rest(const CampState& camp, int member, int kind);

/// Hit points that the rest itself gives the member, before any dice.
int free_hit_points(const CampState& camp, int member, int kind, Quality quality);

/// Whether hit dice would heal the member, and they are hurt enough to spend one.
bool would_spend_a_die(const CampState& camp, int member);

/// The party finishes a rest, each at the quality that they were last given. `extends` makes it a day of an
/// extended rest.
void finish_rest(CampState& camp, const Booking& booking, bool extends);

}  // namespace respite
