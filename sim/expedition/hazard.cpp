#include "sim/expedition/hazard.hpp"

#include <algorithm>

#include "engine/harm/d20.hpp"
#include "engine/harm/damage.hpp"
#include "engine/harm/rescue.hpp"

namespace respite::expedition {
namespace {

bool saves_against(World& world, Creature& member, const scenario::Hazard& hazard, const Save& save) {
  const bool poison = std::ranges::count(hazard.damage, DamageType::poison, &Damage::type) > 0;
  return saving_throw(world, member, save.ability, save.dc,
                      {.conditions = poison ? Condition::poisoned : Conditions{}});
}

void strike(World& world, Creature& member, const scenario::Hazard& hazard) {
  const std::optional<Save>& save = hazard.save;
  const int halves = save ? halves_taken(member, *save, saves_against(world, member, hazard, *save)) : 2;
  int total = 0;
  for (auto part = hazard.damage.begin(); part != hazard.damage.end();) {
    // Dice of several sizes are one roll, if they are of one type.
    const DamageType type = part->type;
    std::int64_t rolled = 0;
    for (; part != hazard.damage.end() && part->type == type; ++part) rolled += world.dice.roll(part->roll);
    total += after_defences(member, static_cast<int>(rolled * halves / 2), type);
  }
  world.tell(event::DamageDealt{member, total, "a hazard"});
  if (total > 0) take_damage(world, member, {.amount = total});
}

}  // namespace

void suffer(World& world, const scenario::Hazard& hazard, Stream stream) {
  auto living = static_cast<int>(std::ranges::count_if(world.party, &Creature::alive));
  int to_strike = hazard.targets;
  std::uint64_t section = 0;
  for (Creature& member : world.party) {
    // Each has dice of their own, so that one death does not change what the others roll.
    world.dice.seek(stream, ++section);
    if (!member.alive()) continue;
    if (to_strike >= living || world.dice.pick(living) < to_strike) {
      strike(world, member, hazard);
      --to_strike;
    }
    --living;
  }
  world.dice.seek(stream, ++section);
  tend_the_dying(world);
}

}  // namespace respite::expedition
