#include "engine/combat/aiming.hpp"

#include "engine/battle/effects.hpp"

namespace respite {
namespace {

/// For a strike at several foes, which flight is no escape from.
bool is_within(const Battle& battle, const Creature& attacker, const Strike& strike, const Creature& foe) {
  return (strike.reach == Reach::ranged || gap_between(attacker, foe) == 0) &&
         can_reach(battle, attacker, foe, Reach::ranged) &&
         (strike.unless.empty() || is_ready_for(battle, attacker, strike, foe));
}

/// Notes an area's blast, and gives the time of the first, after which the foes spread out; 0 if they do not.
int note_blast(Battle& battle, const Creature& attacker, const Strike& strike) {
  if (strike.aim != Aim::area) return 0;
  Side& foes = foes_of(attacker);
  const int first = foes.blasted_at;
  if (first == 0 && mean_damage(strike) > 0) foes.blasted_at = battle.now();
  return !attacker.sides_with_party() && battle.world.tactics.spread_out ? first : 0;
}

CreatureList catch_in_area(Battle& battle, const Creature& attacker, const Strike& strike) {
  Side& foes = foes_of(attacker);
  const bool spares_dormant = spares_the_dormant(attacker);
  CreatureList caught = battle.empty_list();
  // It is aimed at the nearest who stand. Those behind them, and those who lie, are in it half the time.
  // Whoever has had a turn to spread out in is half as likely to be caught with another.
  const int blasted_at = note_blast(battle, attacker, strike);
  const auto has_spread = [&](const Creature& foe) {
    return blasted_at > 0 && battle.latest_turn_of(foe) > blasted_at;
  };
  const auto sweep = [&](int one_in, auto is_there) {
    for (Creature& foe : foes.members()) {
      if (caught.size() == strike.targets) return;
      if (!is_there(foe) || (spares_dormant && is_dormant(foe)) || !is_within(battle, attacker, strike, foe))
        continue;
      const int sides = !caught.empty() && has_spread(foe) ? 2 * one_in : one_in;
      if (battle.world.dice.pick(sides) == sides - 1) caught.add(&foe);
    }
  };
  const bool screened = foes.front > 0;
  const bool reaches_back = !screened || strike.aim == Aim::area;
  sweep(1, [](const Creature& foe) { return foe.fight.standing && in_front(foe); });
  if (reaches_back && foes.front < foes.count())
    sweep(screened && !caught.empty() ? 2 : 1,
          [](const Creature& foe) { return foe.fight.standing && !in_front(foe); });
  if (foes.has_fallen())
    sweep(2,
          [&](const Creature& foe) { return !foe.up() && foe.alive() && (reaches_back || in_front(foe)); });
  return caught;
}

}  // namespace

Creature* redirect(Battle& battle, Creature& target) {
  if (!can_react(target) || target.has(Condition::blinded)) return &target;
  for (Creature* const ally : allies_of(target).standing) {
    if (ally->is_character() || ally->profile->xp >= target.profile->xp ||
        ally->profile->size > Size::medium || in_front(*ally) != in_front(target) ||
        ally->conditions.has_any({Condition::banished, Condition::swallowed}))
      continue;
    target.fight.reacted = true;
    battle.world.tell(event::Used{target, "Redirect attack"});
    return ally;
  }
  return &target;
}

CreatureList catch_foes(Battle& battle, const Creature& attacker, const Strike& strike) {
  const Aiming aiming(battle, strike);
  if (strike.aim != Aim::foe) return catch_in_area(battle, attacker, strike);
  return pick_foes(battle, attacker, strike,
                   is_choosy(strike) ? pick_victim(battle, attacker, strike)
                                     : pick_target(battle, attacker, strike.reach));
}

}  // namespace respite
