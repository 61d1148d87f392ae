#include "sim/expedition/hazard.hpp"

#include <algorithm>

#include "engine/harm/d20.hpp"
#include "engine/harm/damage.hpp"
#include "engine/harm/rescue.hpp"

namespace respite::expedition {
namespace {

/// How many halves of the damage get through: 0, 1 or 2.
int halves_taken(Scene& scene, Creature& member, const scenario::Hazard& hazard) {
  if (!hazard.save) return 2;
  const auto [ability, dc, half] = *hazard.save;
  const bool poison = std::ranges::count(hazard.damage, DamageType::poison, &Damage::type) > 0;
  const bool saved =
      saving_throw(scene, member, ability, dc, {.conditions = poison ? Condition::poisoned : Conditions{}});
  if (!half) return saved ? 0 : 2;
  const bool evades = ability == Ability::dexterity && member.has(Trait::evasion);
  return (saved ? 1 : 2) - (evades ? 1 : 0);
}

void strike(Scene& scene, Creature& member, const scenario::Hazard& hazard) {
  const int halves = halves_taken(scene, member, hazard);
  int total = 0;
  for (auto part = hazard.damage.begin(); part != hazard.damage.end();) {
    // Dice of several sizes are one roll, if they are of one type.
    const DamageType type = part->type;
    std::int64_t rolled = 0;
    for (; part != hazard.damage.end() && part->type == type; ++part) rolled += scene.dice.roll(part->roll);
    total += after_defences(member, static_cast<int>(rolled * halves / 2), type);
  }
  scene.tell("A hazard deals {} damage to {}.", total, member);
  if (total > 0) take_damage(scene, member, {.amount = total});
}

}  // namespace

void suffer(Scene& scene, const scenario::Hazard& hazard, Stream stream) {
  auto living = static_cast<int>(std::ranges::count_if(scene.party, &Creature::alive));
  int to_strike = hazard.targets;
  std::uint64_t section = 0;
  for (Creature& member : scene.party) {
    // Each has dice of their own, so that one death does not change what the others roll.
    scene.dice.seek(stream, ++section);
    if (!member.alive()) continue;
    if (to_strike >= living || scene.dice.pick(living) < to_strike) {
      strike(scene, member, hazard);
      --to_strike;
    }
    --living;
  }
  scene.dice.seek(stream, ++section);
  tend_the_dying(scene);
}

}  // namespace respite::expedition
