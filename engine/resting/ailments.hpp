// Ailments running their course in one member.
#pragma once

#include <optional>

#include "engine/resting/camp_state.hpp"

namespace respite {

/// The condition that immunities and cures know an ailment by; none for a hardship.
Conditions condition_of(const Ailment& ailment);

/// Starts the ailments that a fight has left in the creature.
void take_hold(CampState& camp, int member);

/// An exposure and its save, on the dice as they stand. So many `earlier` ones today can make it harder.
void expose_to(CampState& camp, int member, int ailment, int earlier = 0);

/// The saves and tolls of the ailments that act at this interval.
void run_ailments(CampState& camp, int member, Interval interval);

/// Ends those that last only while they are renewed, and were not renewed today.
void end_hardships(CampState& camp, int member);

/// A night passes for the ailments that show no symptoms yet.
void incubate(CampState& camp, int member);

void end_ailment(CampState& camp, int member, int ailment);

/// The ailment goes on, but no longer prevents healing.
void relieve(CampState& camp, int member, int ailment);

/// A poison or disease that allows a save, and against which the member has no advantage yet.
std::optional<int> ailment_to_resist(const CampState& camp, int member);
std::optional<int> ailment_against_healing(const CampState& camp, int member);

bool rests_ease_exhaustion(const CampState& camp, int member);

/// Levels of exhaustion that recovery points cannot remove.
int exhaustion_beyond_points(const CampState& camp, int member);

}  // namespace respite
