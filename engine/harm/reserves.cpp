#include "engine/harm/reserves.hpp"

#include <algorithm>

namespace respite {

int recover_hit_dice(World& world, Creature& creature, int dice) {
  int recovered = 0;
  for (std::size_t size = HitDice::kSides.size(); size-- > 0 && recovered != dice;) {
    std::uint8_t& left = creature.hit_dice.counts[size];
    const int more =
        std::clamp<int>(dice - recovered, -left, creature.true_form->hit_dice.counts[size] - left);
    left = static_cast<std::uint8_t>(left + more);
    recovered += more;
  }
  if (recovered != 0) world.tell(event::DiceGained{creature, recovered});
  return recovered;
}

int gain_temporary_dice(World& world, Creature& creature, int dice) {
  constexpr int kMost = 100;
  const int more =
      (dice == kAll ? creature.true_form->hit_dice.total() : std::min(dice, kMost)) - creature.temp_hit_dice;
  if (more <= 0 || creature.true_form->hit_dice.total() == 0) return 0;
  creature.temp_hit_dice = static_cast<std::uint8_t>(creature.temp_hit_dice + more);
  world.tell(event::DiceGained{creature, more, true});
  return more;
}

int regain_uses(Creature& creature, int pool, int uses) {
  const int more = std::clamp<int>(uses, -creature.uses[pool], uses_spent(creature, pool));
  creature.set_uses(static_cast<PoolId>(pool), creature.uses[pool] + more);
  if (creature.slots_gone > 0 && more > 0 && has_pact_slots(creature, pool))
    creature.slots_gone -= static_cast<std::uint8_t>(std::min<int>(more, creature.slots_gone));
  return more;
}

int regain_slot_levels(World& world, Creature& creature, int levels, int highest) {
  int regained = 0;
  for (int level = highest; level > 0; --level) {
    const int slots = regain_uses(creature, level, (levels - regained) / level);
    if (slots != 0) world.tell(event::SlotsRecovered{creature, slots, level});
    regained += slots * level;
  }
  return regained;
}

}  // namespace respite
