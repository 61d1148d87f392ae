#include "engine/battle/reach.hpp"

#include <algorithm>
#include <optional>

#include "engine/battle/effects.hpp"

namespace respite {

bool is_overhead(const Creature& actor, const Creature& target, Reach reach) {
  return reach == Reach::melee && is_aloft(target) && !actor.has(Trait::flying);
}

bool is_obstructed(const Battle& battle, const Creature& actor, const Creature& target, Reach reach) {
  if (&actor == &target) return false;
  if (actor.has(Condition::swallowed)) return !is_under(battle, target, actor, Condition::swallowed);
  if (target.fight.gone || target.conditions.has_any({Condition::swallowed, Condition::banished}))
    return true;
  if (actor.fight.side != target.fight.side &&
      gap_between(actor, target) > (reach == Reach::melee ? 0 : battle.turn.range))
    return true;
  return is_under(battle, target, actor, Condition::charmed) || is_overhead(actor, target, reach);
}

bool spares_the_dormant(const Creature& attacker) {
  const auto is_active = [](const Creature* foe) {
    return !is_dormant(*foe) && !foe->has(Condition::banished);
  };
  return attacker.sides_with_party() && std::ranges::any_of(foes_of(attacker).standing, is_active);
}

int gap_to_nearest(const Creature& creature) {
  if (creature.has(Condition::swallowed)) return 0;
  const bool spares = spares_the_dormant(creature);
  std::optional<int> nearest;
  for (const Creature* foe : foes_of(creature).standing) {
    if (foe->conditions.has_any({Condition::swallowed, Condition::banished}) || (spares && is_dormant(*foe)))
      continue;
    const int gap = gap_between(creature, *foe);
    nearest = std::min(gap, nearest.value_or(gap));
  }
  return nearest.value_or(0);
}

bool is_flanking(const Creature& attacker, const Creature& target) {
  return std::ranges::any_of(allies_of(attacker).standing, [&](const Creature* ally) {
    return ally != &attacker && in_front(*ally) && ally->can_act() && gap_between(*ally, target) == 0;
  });
}

CreatureList opportunists(const Battle& battle, const Creature& creature) {
  constexpr int kFoesNextToOne = 2;
  CreatureList foes = battle.empty_list();
  for (Creature* foe : foes_of(creature).standing) {
    if (foes.size() < kFoesNextToOne && foe->profile->playbook.melee != nullptr && can_react(*foe) &&
        is_engaged(battle, *foe) && can_reach(battle, *foe, creature, Reach::melee))
      foes.add(foe);
  }
  return foes;
}

int speed_of(const Creature& creature) {
  if (creature.conditions.has_any(kImmobile) || creature.has(Condition::swallowed)) return 0;
  const int feet = creature.exhaustion > 0 && creature.is_character()
                       ? creature.rules->exhaustion.speed_at(creature.exhaustion, creature.profile->speed)
                       : creature.profile->speed;
  const int left = creature.has(Condition::hobbled) ? std::max(feet - 10, 0) : feet;
  return left * (creature.has(Condition::hasted) ? 2 : 1) / (creature.has(Condition::slowed) ? 2 : 1);
}

bool is_carried(const Creature& member) {
  return std::ranges::any_of(allies_of(member).standing, [&](const Creature* ally) {
    return ally->fight.burden == member.index() + 1 && speed_of(*ally) > 0;
  });
}

}  // namespace respite
