#include "engine/tactics/riders.hpp"

#include <algorithm>
#include <utility>

#include "engine/battle/effects.hpp"
#include "engine/tactics/odds.hpp"
#include "engine/tactics/rationing.hpp"
#include "engine/tactics/targeting.hpp"

namespace respite {
namespace {

/// Until it stands, a prone foe is easier to hit in melee and harder to shoot.
bool helps_to_topple(const Battle& battle, const Creature& attacker, const Creature& target) {
  if (target.has(Condition::prone)) return false;
  float gain = 0;
  for (const Creature* ally : allies_of(attacker).standing) {
    if (!ally->can_act() || (ally != &attacker && battle.turns_until(*ally) > battle.turns_until(target)))
      continue;
    const Playbook& playbook = ally->profile->playbook;
    if (playbook.opening == nullptr || !playbook.opening->rolls_to_hit) continue;
    const float share = ally == &attacker ? 0.5F : 1;
    gain += (playbook.routine_range == 0 ? share : -share) * playbook.threat;
  }
  return gain >= 0 || is_aloft(target);
}

/// A foe that is pushed out of melee just steps back in, so it must be one that holds a friend or has ground
/// to cover.
bool helps_to_push(const Battle& battle, const Creature& attacker, const Creature& target) {
  const bool closing = battle.apart && target.profile->playbook.routine_range == 0 &&
                       gap_between(attacker, target) > 0 && !is_flanking(attacker, target);
  return closing || std::ranges::any_of(battle.lingering.from(target), is_grip);
}

/// Only against a foe that will live to feel it, and that would lose more than the dice come to.
bool is_worth_dice(const Creature& attacker, const Effect& effect, const Creature& target) {
  constexpr float kDie = 3.5F;
  constexpr float kShareOfATurn = 0.3F;
  return !target.conditions.has_any(effect.conditions) &&
         static_cast<float>(target.hp) > strength_of(allies_of(attacker)).damage &&
         chance_to_fail(target, {.effect = &effect}) * kShareOfATurn * target.profile->playbook.threat >
             kDie * static_cast<float>(effect.forgoes);
}

bool can_cast_on_a_hit(const Battle& battle, const Creature& attacker, const Option& rider) {
  return is_its_turn(battle, attacker) && !battle.turn.bonus_action_used && attacker.can_cast() &&
         !attacker.has(Condition::slowed) && !(battle.turn.cast_with_action && is_limited(battle, rider)) &&
         !(rider.action->concentration && attacker.fight.concentrating);
}

}  // namespace

bool is_worth_adding(const Battle& battle, const Hit& hit, const Effect& effect, const Wound& so_far) {
  if (effect.forgoes > 0) return is_worth_dice(hit.attacker, effect, hit.target);
  if (Wound(so_far).total() >= hit.target.hp + hit.target.temp_hp + hit.target.form_hp) return false;
  if (effect.push > 0) return helps_to_push(battle, hit.attacker, hit.target);
  return !effect.conditions.has(Condition::prone) || helps_to_topple(battle, hit.attacker, hit.target);
}

bool forgoes_advantage(const Battle& battle, const Creature& attacker, const Strike& strike,
                       const Creature& target) {
  if (battle.turn.forwent_advantage || strike.reach != Reach::melee) return false;
  return std::ranges::any_of(attacker.profile->playbook.triggered[Timing::on_hit], [&](const Option& rider) {
    if (!rider.action->when.has(When::forgoing_advantage) ||
        !can_use(battle, attacker, rider, attacker.pools_left))
      return false;
    // Advantage would turn as many misses into hits as a single roll hits.
    const float misses = 1 - chance_to_hit(strike.to_hit, target.ac);
    return full_damage(rider) >
           misses * (mean_damage(strike) + static_cast<float>(attacker.fight.weapon_damage));
  });
}

Creature* foe_beside(const Battle& battle, const Creature& attacker, const Creature& first) {
  Creature* weakest = nullptr;
  for (Creature* foe : foes_of(attacker).standing) {
    if (foe != &first && in_front(*foe) == in_front(first) && !is_dormant(*foe) &&
        can_reach(battle, attacker, *foe, Reach::melee) && (weakest == nullptr || foe->hp < weakest->hp))
      weakest = foe;
  }
  return weakest;
}

RiderChooser::RiderChooser(const Battle& battle, const Hit& hit)
    : battle_(battle),
      hit_(hit),
      riders_(hit.attacker.profile->playbook.triggered[Timing::on_hit]),
      usable_(hit.critical ? hit.attacker.pools_left : spendable(battle, hit.attacker)) {}

const Option* RiderChooser::next(const Wound& so_far) {
  while (weighed_ < riders_.size()) {
    const std::size_t index = weighed_++;
    const Option& rider = riders_[index];
    // The cheapest slot, but the dearest when the dice are doubled.
    if ((rider.slot > 0 && smite_ != nullptr && !hit_.critical) || !wants(rider, index, so_far)) continue;
    if (rider.slot == 0) return &rider;
    smite_ = &rider;
  }
  return std::exchange(smite_, nullptr);
}

bool RiderChooser::wants(const Option& rider, std::size_t index, const Wound& so_far) const {
  if ((rider.pools & ~usable_) != 0 || !can_add_rider(battle_, hit_, rider, index)) return false;
  if (takes_the_bonus_action(hit_.attacker, rider) && !can_cast_on_a_hit(battle_, hit_.attacker, rider))
    return false;
  // Nothing is spent on a foe that the blow fells anyway.
  return rider.spends == 0 || (Wound(so_far).total() < hit_.target.hp &&
                               suits(battle_, hit_.attacker, rider.action->strikes.front(), hit_.target));
}

}  // namespace respite
