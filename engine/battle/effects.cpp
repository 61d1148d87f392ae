#include "engine/battle/effects.hpp"
#include "engine/battle/reach.hpp"

#include <algorithm>

namespace respite {

Conditions immunities_of(const Battle& battle, const Creature& target) {
  Conditions immunities = target.profile->condition_immunities;
  if (target.conditions.has_any({Condition::feasted, Condition::fortified}))
    immunities |= {Condition::poisoned, Condition::frightened};
  for (const Creature& ally : battle.world.aura_bearers(target))
    if (ally.fight.side == target.fight.side && ally.fight.standing && in_front(ally) == in_front(target))
      immunities |= ally.profile->aura_immunities;
  for (const Lingering& held : battle.lingering.on(target))
    if (held.effect != nullptr) immunities |= held.effect->immunities;
  return immunities;
}

bool has_met(const Battle& battle, const Creature& source, const Effect& effect, const Creature& target) {
  if (is_warded_from(target, source) &&
      effect.conditions.has_any({Condition::charmed, Condition::frightened}))
    return true;
  // A spell does not stack with itself, whoever casts it; two monsters' grips or stenches are two effects.
  return std::ranges::any_of(battle.lingering.on(target), [&](const Lingering& held) {
    if (held.effect == nullptr || held.effect->original != effect.original) return false;
    return held.source == &source || held.action->spell_level ||
           (held.shrugged_off && effect.knacks.has(Knack::once_for_all));
  });
}

bool has_shrugged_off(const Battle& battle, const Creature& source, const Effect& effect,
                      const Creature& target) {
  return effect.knacks.has(Knack::once) &&
         std::ranges::any_of(battle.lingering.on(target), [&](const Lingering& held) {
           return held.shrugged_off && held.source == &source && held.effect->original == effect.original;
         });
}

bool is_occupied(const Battle& battle, const Creature& creature) {
  return std::ranges::any_of(battle.lingering.from(creature), &Lingering::occupies);
}

bool is_under(const Battle& battle, const Creature& source, const Creature& target, Conditions conditions) {
  return target.conditions.has_any(conditions) &&
         std::ranges::any_of(battle.lingering.on(target), [&](const Lingering& held) {
           return held.source == &source && !held.shrugged_off && held.conditions.has_any(conditions);
         });
}

bool hands_full(const Battle& battle, const Creature& source, const Effect& effect) {
  const bool swallows = effect.conditions.has(Condition::swallowed);
  const bool grips = effect.duration.endings.has(Ending::escape) && source.has(Trait::holds);
  if (!source.fight.entangled() || !(swallows || grips)) return false;
  const auto held_now = std::ranges::count_if(battle.lingering.from(source), [&](const Lingering& held) {
    if (!held.target->alive()) return false;
    return swallows ? held.conditions.has(Condition::swallowed) : held.ends_by(Ending::escape);
  });
  if (swallows && source.has(Trait::swallows)) return held_now >= source.amount(Trait::swallows);
  // Only what can be made to bring its meals back up has room for several.
  if (swallows)
    return !source.has(Trait::regurgitates) && held_now >= std::max(source.amount(Trait::holds), 1);
  return held_now >= source.amount(Trait::holds);
}

bool is_susceptible(const Creature& target, const Effect& effect) {
  const Susceptible& who = effect.susceptible;
  const Profile& profile = *target.profile;
  if (who.never.has(profile.type) || (!who.only.empty() && !who.only.has(profile.type))) return false;
  if (who.in_metal && !profile.metal_armor) return false;
  if (profile.condition_immunities.has_any(who.unless_immune)) return false;
  if (who.approaching &&
      (profile.has(Trait::flying) || profile.playbook.routine_range > 0 || gap_to_nearest(target) == 0))
    return false;
  if (!who.with.empty() && !target.conditions.has_any(who.with)) return false;
  return profile.size <= who.up_to_size && profile.challenge <= who.up_to_challenge &&
         target.hp <= who.up_to_hp && target.hp > who.over_hp;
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

bool has_boon(const Battle& battle, const Creature& user, const Effect& effect, const Creature& ally) {
  if (!effect.conditions.empty()) return ally.conditions.has_all(effect.conditions);
  return has_met(battle, user, effect, ally);
}

}  // namespace respite
