#include "sim/expedition/hazard.hpp"

#include <algorithm>

#include "engine/combat/rescue.hpp"
#include "engine/combat/trap.hpp"
#include "engine/harm/d20.hpp"

namespace respite::expedition {
namespace {

/// Characters have no such skills here, so the ablest is taken to be proficient.
bool succeeds(World& world, const scenario::Precaution& precaution, std::string_view called) {
  const auto bonus_of = [&](const Creature& member) {
    return modifier(member.score(precaution.ability)) + proficiency_bonus(member.true_form->level);
  };
  const Creature* ablest = nullptr;
  for (const Creature& member : world.party)
    if (member.can_act() && (ablest == nullptr || bonus_of(member) > bonus_of(*ablest))) ablest = &member;
  if (ablest == nullptr) return false;
  if (precaution.chance) return world.dice.uniform() < *precaution.chance;
  const int total = ability_check(world.dice, *ablest, bonus_of(*ablest));
  world.tell(event::CheckRolled{*ablest, called, total, precaution.dc});
  return total >= precaution.dc;
}

bool is_avoided(World& world, const scenario::Hazard& hazard, Stream stream) {
  if (!hazard.spot && !hazard.disarm) return false;
  world.dice.seek(stream);
  return (!hazard.spot || succeeds(world, *hazard.spot, "spotting")) &&
         (!hazard.disarm || succeeds(world, *hazard.disarm, "disarming"));
}

void strike_the_party(World& world, const Strike& strike, Stream stream) {
  auto living = static_cast<int>(std::ranges::count_if(world.party, &Creature::alive));
  int to_strike = strike.targets;
  for (Creature& member : world.party) {
    // Each has dice of their own, so that one death does not change what the others roll.
    world.dice.seek(stream, member.index() + 1);
    if (!member.alive()) continue;
    if (to_strike >= living || world.dice.pick(living) < to_strike) {
      spring_on(world, strike, member);
      --to_strike;
    }
    --living;
  }
}

}  // namespace

bool suffer(World& world, const scenario::Hazard& hazard, Stream stream) {
  world.tell(event::PartyDid{event::Step::meets_hazard});
  if (is_avoided(world, hazard, stream)) {
    world.tell(event::PartyDid{event::Step::avoids_hazard});
    return false;
  }
  std::uint64_t made = 0;
  for (const Strike& strike : hazard.strikes)
    for (int each = 0; each < strike.count; ++each, ++made)
      strike_the_party(world, strike, made == 0 ? stream : stream.branch(made));
  world.dice.seek(stream, world.party.size() + 1);
  tend_the_dying(world);
  return true;
}

}  // namespace respite::expedition
