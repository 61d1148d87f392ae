#include "engine/combat/targeting.hpp"

#include <algorithm>
#include <tuple>

#include "engine/combat/lingering.hpp"

namespace respite {
namespace {

bool chance(Dice& dice, int percent) { return percent >= 100 || (percent > 0 && dice.roll(100) <= percent); }

/// A foe that damage would wake is left for last.
float dormancy(const Creature& foe) {
  return foe.conditions.has_any({Condition::asleep, Condition::incapacitated}) ? 1e6F : 0;
}

float remaining_hp(const Creature& foe) { return static_cast<float>(foe.hp + foe.form_hp); }

template <class Score>
Creature* lowest(std::span<Creature* const> candidates, Score score) {
  Creature* best = candidates.front();
  float least = score(*best);
  for (Creature* candidate : candidates.subspan(1)) {
    const float value = score(*candidate);
    best = value < least ? candidate : best;
    least = std::min(value, least);
  }
  return best;
}

Creature* pick_among(Battle& battle, Targeting targeting, std::span<Creature* const> candidates) {
  if (candidates.size() <= 1) return candidates.empty() ? nullptr : candidates.front();
  switch (targeting) {
    case Targeting::first: return candidates.front();
    case Targeting::weakest:
      return lowest(candidates, [](const Creature& foe) { return dormancy(foe) + remaining_hp(foe); });
    case Targeting::deadliest:
      return lowest(candidates, [](const Creature& foe) {
        return dormancy(foe) + remaining_hp(foe) / foe.profile->playbook.threat;
      });
    default: return candidates[battle.scene.dice.pick(static_cast<int>(candidates.size()))];
  }
}

bool stops_at_front_rank(Battle& battle, const Creature& attacker, Targeting targeting, Reach reach) {
  const Side& foes = foes_of(attacker);
  if (reach != Reach::melee || foes.front == 0 || foes.front == foes.count()) return false;
  if (targeting == Targeting::first || targeting == Targeting::random) return false;
  if (attacker.conditions.has_any({Condition::grappled, Condition::restrained})) return true;
  if (attacker.has(Trait::flying)) return false;
  return targeting != Targeting::nearest || !chance(battle.scene.dice, battle.scene.tactics.reach_back_rank);
}

bool is_by_chance(Targeting targeting) {
  return targeting == Targeting::random || targeting == Targeting::nearest;
}

Creature* find_victim(Battle& battle, Creature& attacker, const Strike& strike, Targeting targeting) {
  const bool preys_on_the_fallen = strike.needs.has(Condition::unconscious);
  const auto danger = [](const Creature& foe) { return foe.profile->playbook.threat * remaining_hp(foe); };
  Roster suited;
  for (Creature& foe : foes_of(attacker).members) {
    if (!foe.stance.standing && !(preys_on_the_fallen && foe.alive())) continue;
    // Whether a strike suits a foe is the costly question, so it is asked only of one who would be preferred.
    if (!is_by_chance(targeting) && !suited.empty() && danger(foe) <= danger(*suited.front())) continue;
    if (!suits(battle, attacker, strike, foe)) continue;
    if (targeting == Targeting::first) return &foe;
    if (!is_by_chance(targeting)) suited.resize(0);
    suited.add(&foe);
  }
  return pick_among(battle, targeting, suited);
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
  if (effect.inspiration > 0 && (&ally == &user || ally.stance.inspiration != 0)) return false;
  if (effect.form != nullptr && ally.form_hp > 0) return false;
  return ally.stance.standing && !has_boon(battle, user, effect, ally);
}

}  // namespace

bool is_obstructed(const Battle& battle, const Creature& actor, const Creature& target, Reach reach) {
  if (&actor == &target) return false;
  if (actor.has(Condition::swallowed)) return !is_under(battle, target, actor, Condition::swallowed);
  if (target.has(Condition::swallowed) || target.has(Condition::banished)) return true;
  if (is_under(battle, target, actor, Condition::charmed)) return true;
  constexpr Conditions kGrounding = kIncapacitating | Conditions{Condition::prone, Condition::restrained};
  const bool aloft = target.profile->playbook.aloft && !target.conditions.has_any(kGrounding);
  return aloft && reach == Reach::melee && !actor.has(Trait::flying);
}

bool is_flanking(const Creature& attacker) {
  return std::ranges::any_of(allies_of(attacker).standing, [&](const Creature* ally) {
    return ally != &attacker && in_front(*ally) && ally->can_act();
  });
}

bool is_susceptible(const Creature& target, const Effect& effect) {
  const Susceptible& who = effect.susceptible;
  const Profile& profile = *target.profile;
  if (who.never.has(profile.type) || (!who.only.empty() && !who.only.has(profile.type))) return false;
  if (!who.with.empty() && !target.conditions.has_any(who.with)) return false;
  return profile.size <= who.up_to_size && profile.challenge <= who.up_to_challenge &&
         target.hp <= who.up_to_hp;
}

Creature* search_for_target(Battle& battle, Creature& attacker, Reach reach) {
  const Targeting targeting = targeting_of(battle, attacker);
  const bool front_only = stops_at_front_rank(battle, attacker, targeting, reach);
  std::span<Creature* const> candidates = foes_of(attacker).standing;
  Roster within_reach;
  if (front_only || battle.obstructed) {
    for (const bool anyone : {!front_only, true}) {
      for (Creature* foe : candidates)
        if ((anyone || in_front(*foe)) && can_reach(battle, attacker, *foe, reach)) within_reach.add(foe);
      if (!within_reach.empty()) break;
    }
    candidates = within_reach;
  }
  Creature* const target = pick_among(battle, targeting, candidates);
  if (targeting != Targeting::random) battle.turn.targets[reach] = target;
  return target;
}

bool is_ready_for(const Battle& battle, const Creature& attacker, const Strike& strike,
                  const Creature& target) {
  // Another's captive will not do.
  constexpr Conditions kPersonal{Condition::grappled, Condition::charmed};
  return strike.needs.empty() || target.conditions.has_any(strike.needs - kPersonal) ||
         is_under(battle, attacker, target, strike.needs & kPersonal);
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
  for (Creature& foe : foes_of(monster).members)
    if (foe.life == Life::dying && can_reach(battle, monster, foe, reach))
      return chance(battle.scene.dice, battle.scene.tactics.strike_fallen) ? &foe : nullptr;
  return nullptr;
}

void catch_foes(Battle& battle, Creature& attacker, const Strike& strike, Roster& caught) {
  Side& foes = foes_of(attacker);
  if (strike.aim == Aim::foe) {
    const bool choosy = is_choosy(strike);
    Creature* const first =
        choosy ? pick_victim(battle, attacker, strike) : pick_target(battle, attacker, strike.reach);
    if (first != nullptr) caught.add(first);
    for (Creature* foe : foes.standing)
      if (foe != first && caught.size() < strike.targets && suits(battle, attacker, strike, *foe))
        caught.add(foe);
    return;
  }
  // It is aimed at the nearest who stand. Those behind them, and those who lie, are in it half the time.
  const auto sweep = [&](bool surely, auto is_there) {
    for (Creature& foe : foes.members) {
      if (caught.size() == strike.targets) return;
      if (is_there(foe) && can_reach(battle, attacker, foe, Reach::ranged) &&
          (surely || battle.scene.dice.roll(2) == 2))
        caught.add(&foe);
    }
  };
  const bool screened = foes.front > 0;
  const bool reaches_back = !screened || strike.aim == Aim::area;
  sweep(true, [](const Creature& foe) { return foe.stance.standing && in_front(foe); });
  if (reaches_back && foes.front < foes.count())
    sweep(!screened, [](const Creature& foe) { return foe.stance.standing && !in_front(foe); });
  if (foes.has_fallen())
    sweep(false,
          [&](const Creature& foe) { return !foe.up() && foe.alive() && (reaches_back || in_front(foe)); });
}

bool has_boon(const Battle& battle, const Creature& user, const Effect& effect, const Creature& ally) {
  if (!effect.conditions.empty()) return ally.conditions.has_all(effect.conditions);
  return has_met(battle, user, effect, ally);
}

void pick_allies(Battle& battle, Creature& user, const Strike& strike, Creature* patient, Roster& chosen) {
  if (strike.aim == Aim::self || strike.effects.empty()) return chosen.add(&user);
  const Effect& effect = strike.effects.front();
  for (Creature& ally : allies_of(user).members)
    if (gains_from(battle, user, effect, ally) && can_reach(battle, user, ally, Reach::ranged))
      chosen.add(&ally);
  if (chosen.size() <= strike.targets) return;
  std::ranges::partial_sort(chosen, chosen.begin() + strike.targets, {}, [&](Creature* ally) {
    return std::tuple(ally != patient, need_for(effect, *ally), ally);
  });
  chosen.keep(strike.targets);
}

}  // namespace respite
