#include "engine/resting/downtime.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/harm/d20.hpp"
#include "engine/harm/figuring.hpp"
#include "engine/harm/healing.hpp"
#include "engine/resting/ailments.hpp"

namespace respite {
namespace {

// A loss with an end of its own is not worth points, unless the rules take that end away.
int* lost_maximum(const CampState& camp, Creature& creature) {
  if (creature.scars > 0) return &creature.scars;
  if (creature.drained > 0 && camp.rules.drains == DrainEnd::lasting) return &creature.drained;
  return creature.withered > 0 ? &creature.withered : nullptr;
}

std::uint8_t* lost_ability(const CampState& camp, Creature& creature) {
  if (!creature.has(Condition::sapped)) return nullptr;
  for (const Ability ability : values_of<Ability>) {
    if (creature.ability_loss[ability] > 0) return &creature.ability_loss[ability];
    if (creature.ability_drain[ability] > 0 && camp.rules.drains == DrainEnd::lasting) {
      return &creature.ability_drain[ability];
    }
  }
  return nullptr;
}

bool needs(const CampState& camp, int member, Purchase purchase) {
  Creature& creature = camp.member(member);
  switch (purchase) {
    case Purchase::exhaustion: return creature.exhaustion > exhaustion_beyond_points(camp, member);
    case Purchase::ailment: return ailment_to_resist(camp, member).has_value();
    case Purchase::ability: return lost_ability(camp, creature) != nullptr;
    case Purchase::maximum: return lost_maximum(camp, creature) != nullptr;
  }
  return false;
}

std::optional<Purchase> saving_for(const CampState& camp, int member) {
  for (const Purchase purchase : values_of<Purchase>) {
    if (!camp.campers[member].rules->costs[purchase].is_nothing() && needs(camp, member, purchase))
      return purchase;
  }
  return {};
}

void gain_advantage(CampState& camp, int member, int ailment) {
  camp.campers[member].health.advantage |= AilmentMask{1} << ailment;
  camp.world.tell(event::AilmentMoved{camp.member(member), camp.ailments[ailment].name,
                                      event::Phase::is_resisted_better});
}

void buy(CampState& camp, int member, Purchase purchase, int cost) {
  Creature& creature = camp.member(member);
  camp.campers[member].points -= cost;
  camp.count(RestEvent::points_spent, cost);
  switch (purchase) {
    case Purchase::exhaustion:
      --creature.exhaustion;
      camp.count(RestEvent::exhaustion_bought);
      camp.world.tell(event::PointsSpent{creature, purchase, cost});
      break;
    case Purchase::ailment:
      camp.count(RestEvent::advantage_bought);
      camp.world.tell(event::PointsSpent{creature, purchase, cost});
      gain_advantage(camp, member, *ailment_to_resist(camp, member));
      break;
    case Purchase::ability:
      --*lost_ability(camp, creature);
      camp.count(RestEvent::ability_bought);
      camp.world.tell(event::PointsSpent{creature, purchase, cost});
      break;
    case Purchase::maximum:
      --*lost_maximum(camp, creature);
      camp.count(RestEvent::maximum_bought);
      camp.world.tell(event::PointsSpent{creature, purchase, cost});
      break;
  }
  creature.refresh();
}

}  // namespace

bool has_use_for_points(const CampState& camp, int member) { return saving_for(camp, member).has_value(); }

void roll_for_points(CampState& camp, int member) {
  Creature& creature = camp.member(member);
  Camper& camper = camp.campers[member];
  camp.in_extended_rest = true;
  while (const std::optional<Purchase> purchase = saving_for(camp, member)) {
    const int cost = std::max(1, Figuring{camp.world, creature}.whole(camper.rules->costs[*purchase]));
    if (camper.points >= cost) {
      buy(camp, member, *purchase, cost);
      continue;
    }
    if (next_hit_die(creature) == 0) return;
    const int bonus = camp.rules.points.add_constitution ? constitution_modifier(creature) : 0;
    const int points = std::max(0, roll_hit_die(camp.world, creature) + bonus);
    camper.points += points;
    camp.count(RestEvent::points_rolled, points);
    camp.world.tell(event::PointsRolled{creature, points, camper.points});
  }
}

void lose_points(CampState& camp, int member) {
  Camper& camper = camp.campers[member];
  camper.health.advantage = 0;
  if (camper.points == 0) return;
  camp.world.tell(event::PointsLost{camp.member(member), camper.points});
  camp.count(RestEvent::points_lost, std::exchange(camper.points, 0));
}

void end_extended_rest(CampState& camp) {
  if (!std::exchange(camp.in_extended_rest, false)) return;
  for (int member = 0; member < camp.size(); ++member) lose_points(camp, member);
}

void recuperate(CampState& camp, int member) {
  const Recuperating& rule = camp.rules.recuperating;
  const int days = camp.schedule.days_of_downtime();
  if (rule.days == 0 || days == 0 || days % rule.days != 0) return;
  const std::optional<int> hindrance = ailment_against_healing(camp, member);
  const std::optional<int> ailment = ailment_to_resist(camp, member);
  if (!hindrance && !ailment) return;

  Creature& creature = camp.member(member);
  camp.seek(Purpose::convalescence, member);
  camp.world.tell(event::Recuperated{creature, rule.days});
  if (!saving_throw(camp.world, creature, Ability::constitution, rule.dc, {.trifling = true})) return;
  camp.count(RestEvent::recuperations);
  if (hindrance) {
    relieve(camp, member, *hindrance);
  } else {
    gain_advantage(camp, member, *ailment);
  }
}

}  // namespace respite
