#include "engine/battle/plot.hpp"

#include <algorithm>

#include "engine/battle/battle.hpp"

namespace respite {

bool has_come(const Battle& battle, const Moment& moment) {
  if (moment.sign == Sign::round_starts) return battle.round >= moment.round;
  if (moment.sign == Sign::round_ends) return battle.rounds_ended >= moment.round;
  bool any = false;
  for (const Creature& monster : battle.world.monsters()) {
    if (monster.true_form != moment.who || monster.is_summoned()) continue;
    if (moment.sign == Sign::escapes) {
      any |= has_escaped(monster);
    } else if (moment.sign == Sign::bloodied && monster.bloodied()) {
      any = true;
    } else if (monster.fight.standing) {
      if (!moment.one_will_do) return false;
    } else {
      any |= !has_escaped(monster);
    }
  }
  return any;
}

bool foes_are_due(const Battle& battle) {
  return battle.awaits(Upshot::foes_come, [](const Twist& wave) {
    return std::ranges::any_of(wave.when, [](const Moment& moment) { return moment.who == nullptr; });
  });
}

bool means_to_escape(const Battle& battle, const Creature& foe) {
  // Each looks to its own wounds.
  const auto moves_it = [&](const Moment& moment) {
    return moment.sign == Sign::bloodied && moment.who == foe.true_form ? foe.bloodied()
                                                                        : has_come(battle, moment);
  };
  return battle.awaits(Upshot::escape, [&](const Twist& escape) {
    return escape.fugitive == foe.true_form && std::ranges::any_of(escape.when, moves_it);
  });
}

}  // namespace respite
