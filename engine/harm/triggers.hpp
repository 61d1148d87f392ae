// Setting off the triggers that wait for an event.
#pragma once

#include "engine/harm/figuring.hpp"

namespace respite {

/// Acts out the creature's own triggers for the occasion, and then those of its rules. None is set off again
/// for a creature by what it does itself, and a chain of them ends at the limits in `Chain`.
void set_off(World& world, Creature& creature, const Occasion& occasion);

/// For an event that has been told already.
template <class Happening>
void set_off_by(World& world, Creature& creature, const Happening& happening) {
  // Only the cues are worked out for the test; the rest of the occasion is optimised away.
  if (!creature.cues.empty() && creature.cues.has_any(occasion_of(happening).cues)) [[unlikely]]
    set_off(world, creature, occasion_of(happening));
}

/// The same for each member of the party.
template <class Happening>
void set_off_for_all(World& world, const Happening& happening) {
  for (Creature& member : world.party) set_off_by(world, member, happening);
}

template <class Happening>
void announce(World& world, Creature& creature, const Happening& happening) {
  world.tell(happening);
  set_off_by(world, creature, happening);
}

/// Gives the cue to the rest of the party.
void alarm_companions(World& world, const Creature& member, Cue cue);

/// Whether the trigger waits for the occasion.
bool answers(const Trigger& trigger, const Occasion& occasion);

}  // namespace respite
