#include "engine/combat/targeting.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/combat/lingering.hpp"
#include "engine/combat/odds.hpp"

namespace respite {
namespace {

bool chance(Dice& dice, int percent) { return percent >= 100 || (percent > 0 && dice.roll(100) <= percent); }

float remaining_hp(const Creature& foe) { return static_cast<float>(foe.hp + foe.form_hp); }

/// The damage that it would take the attacker to fell a foe. One that damage would wake is left for last, and
/// one that it cannot hurt for later still.
float toughness(const Creature& attacker, const Creature& foe) {
  const float share = share_taken(foe, attacker.profile->playbook.routine_type);
  return share == 0 ? 1e12F : remaining_hp(foe) / share + (is_dormant(foe) ? 1e9F : 0);
}

/// A spell that it is keeping up is as bad as its own attacks.
float menace(const Creature& foe) {
  return foe.profile->playbook.threat * (foe.fight.concentrating ? 2.0F : 1);
}

template <class Score>
Creature* lowest(const CreatureList& candidates, Score score) {
  Creature* best = candidates.front();
  float least = score(*best);
  for (int place = 1; place < candidates.size(); ++place) {
    Creature* const candidate = candidates[place];
    const float value = score(*candidate);
    best = value < least ? candidate : best;
    least = std::min(value, least);
  }
  return best;
}

Creature* pick_among(Battle& battle, const Creature& attacker, const CreatureList& candidates) {
  if (candidates.size() <= 1) return candidates.empty() ? nullptr : candidates.front();
  switch (targeting_of(battle, attacker)) {
    case Targeting::first: return candidates.front();
    case Targeting::weakest:
      return lowest(candidates, [&](const Creature& foe) { return toughness(attacker, foe); });
    case Targeting::deadliest:
      return lowest(candidates, [&](const Creature& foe) { return toughness(attacker, foe) / menace(foe); });
    default: return candidates[battle.world.dice.pick(candidates.size())];
  }
}

bool stops_at_front_rank(Battle& battle, const Creature& attacker, Targeting targeting, Reach reach) {
  const Side& foes = foes_of(attacker);
  if (reach != Reach::melee || foes.front == 0 || foes.front == foes.count()) return false;
  if (targeting == Targeting::first || targeting == Targeting::random) return false;
  if (attacker.conditions.has_any({Condition::grappled, Condition::restrained})) return true;
  if (attacker.has(Trait::flying)) return false;
  return targeting != Targeting::nearest || !chance(battle.world.dice, battle.world.tactics.reach_back_rank);
}

/// The party leaves alone the foes that it has put out of the fight, while there are others.
bool spares_the_dormant(const Creature& attacker) {
  const auto is_active = [](const Creature* foe) {
    return !is_dormant(*foe) && !foe->has(Condition::banished);
  };
  return attacker.sides_with_party() && std::ranges::any_of(foes_of(attacker).standing, is_active);
}

bool is_by_chance(Targeting targeting) {
  return targeting == Targeting::random || targeting == Targeting::nearest;
}

Creature* find_victim(Battle& battle, Creature& attacker, const Strike& strike, Targeting targeting) {
  const bool preys_on_the_fallen = strike.needs.has(Condition::unconscious);
  const auto danger = [](const Creature& foe) { return foe.profile->playbook.threat * remaining_hp(foe); };
  CreatureList suited = battle.empty_list();
  for (Creature& foe : foes_of(attacker).members()) {
    if (!foe.fight.standing && !(preys_on_the_fallen && foe.alive())) continue;
    // Whether a strike suits a foe is the costly question, so it is asked only of one who would be preferred.
    if (!is_by_chance(targeting) && !suited.empty() && danger(foe) <= danger(*suited.front())) continue;
    if (!suits(battle, attacker, strike, foe)) continue;
    if (targeting == Targeting::first) return &foe;
    if (!is_by_chance(targeting)) suited.resize(0);
    suited.add(&foe);
  }
  return pick_among(battle, attacker, suited);
}

/// For a strike at several foes, which flight is no escape from.
bool is_within(const Battle& battle, const Creature& attacker, const Strike& strike, const Creature& foe) {
  return (strike.reach == Reach::ranged || gap_between(attacker, foe) == 0) &&
         can_reach(battle, attacker, foe, Reach::ranged);
}

/// Lower comes first.
float need_for(const Effect& effect, const Creature& ally) {
  const bool mends = !effect.healing.empty() || !effect.temp_hp.empty() || effect.form != nullptr ||
                     effect.knacks.has(Knack::heals_from_pool);
  if (mends) return remaining_hp(ally) / static_cast<float>(std::max(ally.max_hp, 1));
  const bool guards =
      effect.ac > 0 || !effect.resistances.empty() || effect.conditions.has(Condition::obscured);
  if (guards) return static_cast<float>(ally.ac) - (in_front(ally) ? 100.0F : 0);
  return -ally.profile->playbook.threat;
}

bool gains_from(const Battle& battle, const Creature& user, const Effect& effect, const Creature& ally) {
  if (!effect.healing.empty() || effect.knacks.has(Knack::heals_from_pool)) return ally.alive();
  if (effect.inspiration > 0 && (&ally == &user || ally.fight.inspiration != 0)) return false;
  if (effect.form != nullptr && ally.form_hp > 0) return false;
  return ally.fight.standing && !has_boon(battle, user, effect, ally);
}

}  // namespace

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

bool is_susceptible(const Creature& target, const Effect& effect) {
  const Susceptible& who = effect.susceptible;
  const Profile& profile = *target.profile;
  if (who.never.has(profile.type) || (!who.only.empty() && !who.only.has(profile.type))) return false;
  if (who.in_metal && !profile.metal_armor) return false;
  if (!who.with.empty() && !target.conditions.has_any(who.with)) return false;
  return profile.size <= who.up_to_size && profile.challenge <= who.up_to_challenge &&
         target.hp <= who.up_to_hp;
}

Creature* search_for_target(Battle& battle, Creature& attacker, Reach reach) {
  const Targeting targeting = targeting_of(battle, attacker);
  const bool front_only = stops_at_front_rank(battle, attacker, targeting, reach);
  const CreatureList* candidates = &foes_of(attacker).standing;
  CreatureList within_reach = battle.empty_list();
  if (front_only || battle.obstructed || battle.apart) {
    const bool spares = spares_the_dormant(attacker);
    for (const bool anyone : {!front_only, true}) {
      for (Creature* foe : *candidates)
        if ((anyone || in_front(*foe)) && !(spares && is_dormant(*foe)) &&
            can_reach(battle, attacker, *foe, reach))
          within_reach.add(foe);
      if (!within_reach.empty()) break;
    }
    candidates = &within_reach;
  }
  Creature* const target = pick_among(battle, attacker, *candidates);
  if (targeting != Targeting::random) battle.turn.targets[reach] = target;
  return target;
}

bool is_ready_for(const Battle& battle, const Creature& attacker, const Strike& strike,
                  const Creature& target) {
  // Another's captive will not do.
  constexpr Conditions kPersonal{Condition::grappled, Condition::charmed};
  const auto has_one_of = [&](Conditions conditions) {
    return target.conditions.has_any(conditions - kPersonal) ||
           is_under(battle, attacker, target, conditions & kPersonal);
  };
  return (strike.needs.empty() || has_one_of(strike.needs)) && !has_one_of(strike.unless);
}

bool suits(const Battle& battle, const Creature& attacker, const Strike& strike, const Creature& target) {
  if (!can_reach(battle, attacker, target, strike.reach)) return false;
  if (!is_ready_for(battle, attacker, strike, target)) return false;
  if (!strike.damage.roll.empty() || strike.effects.empty()) return true;
  return std::ranges::any_of(strike.effects, [&](const Effect& effect) {
    if (!is_susceptible(target, effect)) return false;
    if (!effect.damage.empty() || !effect.lingers()) return true;
    const Conditions nothing_new = target.conditions | target.profile->condition_immunities;
    if (!effect.conditions.empty() && nothing_new.has_any(effect.conditions - Condition::prone)) return false;
    return target.can_act() && !has_met(battle, attacker, effect, target) &&
           !hands_full(battle, attacker, effect);
  });
}

Creature* pick_victim(Battle& battle, Creature& attacker, const Strike& strike) {
  return find_victim(battle, attacker, strike, targeting_of(battle, attacker));
}

const Creature* likely_target(Battle& battle, Creature& attacker, Reach reach) {
  if (!is_by_chance(targeting_of(battle, attacker))) return pick_target(battle, attacker, reach);
  for (const Creature* foe : foes_of(attacker).standing)
    if (can_reach(battle, attacker, *foe, reach)) return foe;
  return nullptr;
}

const Creature* likely_victim(Battle& battle, Creature& attacker, const Strike& strike) {
  const Targeting targeting = targeting_of(battle, attacker);
  return find_victim(battle, attacker, strike, is_by_chance(targeting) ? Targeting::first : targeting);
}

Creature* pick_fallen(Battle& battle, const Creature& monster, Reach reach) {
  for (Creature& foe : foes_of(monster).members())
    if (foe.life == Life::dying && can_reach(battle, monster, foe, reach))
      return chance(battle.world.dice, battle.world.tactics.strike_fallen) ? &foe : nullptr;
  return nullptr;
}

void catch_foes(Battle& battle, Creature& attacker, const Strike& strike, CreatureList& caught) {
  Side& foes = foes_of(attacker);
  const Aiming aiming(battle, strike);
  const bool spares_dormant = spares_the_dormant(attacker);
  if (strike.aim == Aim::foe) {
    const bool choosy = is_choosy(strike);
    Creature* const first =
        choosy ? pick_victim(battle, attacker, strike) : pick_target(battle, attacker, strike.reach);
    if (first != nullptr) caught.add(first);
    for (Creature* foe : foes.standing)
      if (foe != first && caught.size() < strike.targets && !(spares_dormant && is_dormant(*foe)) &&
          suits(battle, attacker, strike, *foe))
        caught.add(foe);
    return;
  }
  // It is aimed at the nearest who stand. Those behind them, and those who lie, are in it half the time.
  // Whoever has had a turn to spread out in is half as likely to be caught with another.
  const bool area = strike.aim == Aim::area;
  const int blasted_at =
      area && !attacker.sides_with_party() && battle.world.tactics.spread_out ? foes.blasted_at : 0;
  const auto has_spread = [&](const Creature& foe) {
    return blasted_at > 0 && battle.latest_turn_of(foe) > blasted_at;
  };
  if (area && foes.blasted_at == 0 && mean_damage(strike) > 0) foes.blasted_at = battle.now();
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
  const bool reaches_back = !screened || area;
  sweep(1, [](const Creature& foe) { return foe.fight.standing && in_front(foe); });
  if (reaches_back && foes.front < foes.count())
    sweep(screened && !caught.empty() ? 2 : 1,
          [](const Creature& foe) { return foe.fight.standing && !in_front(foe); });
  if (foes.has_fallen())
    sweep(2,
          [&](const Creature& foe) { return !foe.up() && foe.alive() && (reaches_back || in_front(foe)); });
}

bool has_boon(const Battle& battle, const Creature& user, const Effect& effect, const Creature& ally) {
  if (!effect.conditions.empty()) return ally.conditions.has_all(effect.conditions);
  return has_met(battle, user, effect, ally);
}

void pick_allies(Battle& battle, Creature& user, const Strike& strike, Creature* patient,
                 CreatureList& chosen) {
  if (strike.aim == Aim::self || strike.effects.empty()) return chosen.add(&user);
  const Effect& effect = strike.effects.front();
  for (Creature& ally : allies_of(user).members())
    if (gains_from(battle, user, effect, ally) && can_reach(battle, user, ally, Reach::ranged))
      chosen.add(&ally);
  if (chosen.size() <= strike.targets) return;
  chosen.keep_lowest(strike.targets, [&](const Creature& ally) {
    return std::pair(&ally != patient, need_for(effect, ally));
  });
}

}  // namespace respite
