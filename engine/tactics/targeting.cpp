#include "engine/tactics/targeting.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/battle/effects.hpp"
#include "engine/tactics/odds.hpp"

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

/// A spell that it is keeping up is as bad as its own attacks. To the party, a caster or healer with
/// something left to cast is worse than anyone who has not.
float menace(const Creature& foe) {
  constexpr float kAheadOfTheRest = 1000;
  const Playbook& playbook = foe.profile->playbook;
  const bool casts =
      (foe.pools_left & playbook.casting_pools) != 0 && !foe.sides_with_party() && foe.can_cast();
  return playbook.threat * (foe.fight.concentrating ? 2.0F : 1) * (casts ? kAheadOfTheRest : 1);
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

Creature* pick_by_habit(const Battle& battle, const Creature& attacker, const CreatureList& candidates) {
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

/// The kinds of foe that it has been told to go for, in order.
std::span<const Profile* const> marked_for(const Battle& battle, const Creature& attacker) {
  if (battle.encounter.plot == nullptr || !attacker.sides_with_party()) return {};
  return battle.encounter.plot->go_for;
}

Creature* pick_among(const Battle& battle, const Creature& attacker, const CreatureList& candidates) {
  for (const Profile* kind : marked_for(battle, attacker)) {
    CreatureList marked = battle.empty_list();
    for (const Creature* foe : candidates)
      if (foe->true_form == kind && share_taken(*foe, attacker.profile->playbook.routine_type) > 0)
        marked.add(foe);
    if (!marked.empty()) return pick_by_habit(battle, attacker, marked);
  }
  return pick_by_habit(battle, attacker, candidates);
}

bool stops_at_front_rank(const Battle& battle, const Creature& attacker, Targeting targeting, Reach reach) {
  const Side& foes = foes_of(attacker);
  if (reach != Reach::melee || foes.front == 0 || foes.front == foes.count()) return false;
  if (targeting == Targeting::first || targeting == Targeting::random) return false;
  if (attacker.conditions.has_any({Condition::grappled, Condition::restrained})) return true;
  if (attacker.has(Trait::flying)) return false;
  return targeting != Targeting::nearest || !chance(battle.world.dice, battle.world.tactics.reach_back_rank);
}

Creature* find_victim(const Battle& battle, const Creature& attacker, const Strike& strike,
                      Targeting targeting) {
  const bool preys_on_the_fallen = strike.needs.has(Condition::unconscious);
  const auto danger = [](const Creature& foe) { return foe.profile->playbook.threat * remaining_hp(foe); };
  for (const Profile* kind : marked_for(battle, attacker))
    for (Creature* foe : foes_of(attacker).standing)
      if (foe->true_form == kind && !is_dormant(*foe) && suits(battle, attacker, strike, *foe)) return foe;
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
  // What it does by hand stops at the front rank as its attacks do, unless it is for a captive.
  const auto is_in_front = [](const Creature* foe) { return in_front(*foe); };
  if (is_by_chance(targeting) && strike.needs.empty() && std::ranges::any_of(suited, is_in_front) &&
      stops_at_front_rank(battle, attacker, targeting, strike.reach)) {
    const auto in_the_way = static_cast<int>(std::ranges::count_if(suited, is_in_front));
    suited.keep_lowest(in_the_way, [](const Creature& foe) { return !in_front(foe); });
  }
  return pick_among(battle, attacker, suited);
}

/// Lower comes first.
float need_for(const Effect& effect, const Creature& ally) {
  const bool mends = !effect.healing.empty() || !effect.temp_hp.empty() || effect.form != nullptr ||
                     effect.knacks.has(Knack::heals_from_pool);
  if (mends) return remaining_hp(ally) / static_cast<float>(std::max(ally.max_hp, 1));
  const bool guards = effect.ac > 0 || !effect.resistances.empty() ||
                      effect.conditions.has_any({Condition::obscured, Condition::shielded});
  if (guards) return static_cast<float>(ally.ac) - (in_front(ally) ? 100.0F : 0);
  return -ally.profile->playbook.threat;
}

bool gains_from(const Battle& battle, const Creature& user, const Effect& effect, const Creature& ally) {
  if (!effect.healing.empty() || effect.knacks.has(Knack::heals_from_pool)) return ally.alive();
  if (ally.is_summoned() && !user.is_summoned()) return false;
  if (effect.inspiration > 0 && (&ally == &user || ally.fight.inspiration != 0)) return false;
  if (effect.form != nullptr && ally.form_hp > 0) return false;
  return can_be_helped(ally, effect) && !has_boon(battle, user, effect, ally);
}

}  // namespace

Creature* search_for_target(const Battle& battle, const Creature& attacker, Reach reach) {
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
  return pick_among(battle, attacker, *candidates);
}

bool suits(const Battle& battle, const Creature& attacker, const Strike& strike, const Creature& target) {
  if (!can_reach(battle, attacker, target, strike.reach)) return false;
  if (!is_ready_for(battle, attacker, strike, target)) return false;
  if (!strike.damage.roll.empty() || strike.effects.empty()) return true;
  return std::ranges::any_of(strike.effects, [&](const Effect& effect) {
    if (!is_susceptible(target, effect)) return false;
    // Castings of one spell do not combine, so armor that is hot already is left alone.
    if (strike.action->concentration && !effect.ongoing.empty() && has_met(battle, attacker, effect, target))
      return false;
    if (!effect.damage.empty() || !effect.lingers()) return true;
    // A swallow restrains a victim who is restrained already.
    const Conditions nothing_new =
        (strike.needs.empty() ? target.conditions : Conditions{}) | target.profile->condition_immunities;
    if (!effect.conditions.empty() && nothing_new.has_any(effect.conditions - Condition::prone)) return false;
    return target.can_act() && !has_met(battle, attacker, effect, target) &&
           !hands_full(battle, attacker, effect);
  });
}

Creature* pick_victim(const Battle& battle, const Creature& attacker, const Strike& strike) {
  return find_victim(battle, attacker, strike, targeting_of(battle, attacker));
}

const Creature* likely_victim(const Battle& battle, const Creature& attacker, const Strike& strike) {
  const Targeting targeting = targeting_of(battle, attacker);
  return find_victim(battle, attacker, strike, is_by_chance(targeting) ? Targeting::first : targeting);
}

Creature* pick_fallen(const Battle& battle, const Creature& monster, Reach reach) {
  for (Creature& foe : foes_of(monster).members())
    if (foe.life == Life::dying && can_reach(battle, monster, foe, reach))
      return chance(battle.world.dice, battle.world.tactics.strike_fallen) ? &foe : nullptr;
  return nullptr;
}

CreatureList pick_allies(const Battle& battle, const Creature& user, const Strike& strike,
                         const Creature* patient) {
  CreatureList chosen = battle.empty_list();
  if (strike.aim == Aim::self || strike.effects.empty()) {
    chosen.add(&user);
    return chosen;
  }
  const Effect& effect = strike.effects.front();
  for (Creature& ally : allies_of(user).members())
    if (gains_from(battle, user, effect, ally) && can_reach(battle, user, ally, Reach::ranged))
      chosen.add(&ally);
  if (chosen.size() <= strike.targets) return chosen;
  chosen.keep_lowest(strike.targets, [&](const Creature& ally) {
    return std::pair(&ally != patient, need_for(effect, ally));
  });
  return chosen;
}

Creature* likely_target(const Battle& battle, const Creature& attacker, Reach reach) {
  if (!is_by_chance(targeting_of(battle, attacker))) {
    Creature* const kept = kept_target(battle, attacker, reach);
    return kept != nullptr ? kept : search_for_target(battle, attacker, reach);
  }
  for (Creature* foe : foes_of(attacker).standing)
    if (can_reach(battle, attacker, *foe, reach)) return foe;
  return nullptr;
}

CreatureList pick_foes(const Battle& battle, const Creature& attacker, const Strike& strike,
                       const Creature* first) {
  CreatureList picked = battle.empty_list();
  if (first != nullptr) picked.add(first);
  if (picked.size() >= strike.targets) return picked;
  const bool spares_dormant = spares_the_dormant(attacker);
  for (const Creature* foe : foes_of(attacker).standing)
    if (foe != first && picked.size() < strike.targets && !(spares_dormant && is_dormant(*foe)) &&
        suits(battle, attacker, strike, *foe))
      picked.add(foe);
  return picked;
}

Creature* held_victim(const Battle& battle, const Creature& attacker, const Strike& strike) {
  if (std::ranges::none_of(strike.effects, [&](const Effect& effect) {
        return effect.conditions.has(Condition::grappled) && hands_full(battle, attacker, effect);
      }))
    return nullptr;
  for (Creature* foe : foes_of(attacker).standing)
    if (is_under(battle, attacker, *foe, Condition::grappled)) return foe;
  return nullptr;
}

}  // namespace respite
