#include "sim/expedition/hazard.hpp"

#include <algorithm>

#include "engine/combat/rescue.hpp"
#include "engine/harm/apply.hpp"

namespace respite::expedition {

void suffer(World& world, const scenario::Hazard& hazard, Stream stream) {
  world.tell(event::PartyDid{event::Step::meets_hazard});
  auto living = static_cast<int>(std::ranges::count_if(world.party, &Creature::alive));
  int to_strike = hazard.targets;
  std::uint64_t section = 0;
  for (Creature& member : world.party) {
    // Each has dice of their own, so that one death does not change what the others roll.
    world.dice.seek(stream, ++section);
    if (!member.alive()) continue;
    if (to_strike >= living || world.dice.pick(living) < to_strike) {
      inflict(world, hazard.effect, member, "a hazard");
      --to_strike;
    }
    --living;
  }
  world.dice.seek(stream, ++section);
  tend_the_dying(world);
}

}  // namespace respite::expedition
