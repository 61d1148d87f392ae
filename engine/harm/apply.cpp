#include "engine/harm/apply.hpp"

#include <algorithm>

#include "engine/harm/changes.hpp"
#include "engine/harm/d20.hpp"
#include "engine/harm/damage.hpp"
#include "engine/harm/dying.hpp"
#include "engine/harm/healing.hpp"
#include "engine/harm/wound.hpp"

namespace respite {
namespace {

/// What healing by this effect could do for the target.
int room_for(const Effect& effect, const Creature& target) {
  if (!target.alive() || target.has(Condition::unhealable)) return 0;
  const int ceiling = effect.knacks.has(Knack::heals_to_half) ? target.max_hp / 2 : target.max_hp;
  return std::max(ceiling - target.hp, 0);
}

int heal_as(World& world, const Creature& healer, const Action& action, Creature& target, int amount) {
  const int healed = heal(world, target, amount, action.source);
  world.tolls[healer.index()].healed += healed;
  return healed;
}

/// Gives each an even share of what is left, those with least room first, so that nothing is wasted.
void share_healing(World& world, const Creature& user, const Action& action, const Effect& effect,
                   std::span<Creature* const> targets) {
  std::array<Creature*, kMaxCombatants> room;
  const std::span<Creature*> hurt(room.begin(), std::ranges::copy(targets, room.begin()).out);
  std::ranges::sort(hurt, {}, [&](Creature* target) { return std::pair(room_for(effect, *target), target); });
  int total = world.dice.roll(effect.healing);
  auto waiting = static_cast<int>(hurt.size());
  for (Creature* target : hurt)
    total -= heal_as(world, user, action, *target, std::min(total / waiting--, room_for(effect, *target)));
}

void heal_by(World& world, Creature& user, const Action& action, const Effect& effect, Creature& target,
             int rolled) {
  if (effect.knacks.has(Knack::heals_from_pool) && !action.costs.empty()) {
    // The action's own cost is paid already, and heals too.
    const Cost cost = action.costs.front();
    const int available = user.uses[cost.pool] + cost.uses;
    const int healed = heal_as(world, user, action, target, std::min(available, room_for(effect, target)));
    user.set_uses(cost.pool, available - std::max<int>(healed, cost.uses));
  } else if (!effect.healing.empty() && !effect.knacks.has(Knack::shares_healing)) {
    const int amount = target.has(Condition::hopeful) ? effect.healing.highest() : rolled;
    heal_as(world, user, action, target,
            target.form_hp > 0 ? amount : std::min(amount, room_for(effect, target)));
  }
}

void give_boons(World& world, const Effect& effect, Creature& target, const Action* action) {
  if (!effect.temp_hp.empty()) gain_temp_hp(world, target, world.dice.roll(effect.temp_hp));
  if (!effect.max_bonus.empty()) {
    const int bonus = world.dice.roll(effect.max_bonus);
    target.max_bonus += bonus;
    target.refresh();
    heal(world, target, bonus, action != nullptr ? action->source : HealingSource::feature);
  }
  if (effect.duration.endings.has(Ending::long_rest)) {
    // A spell runs out in the night, but what a rule imposes waits for the rest itself.
    if (action != nullptr) target.daily |= effect.conditions;
    target.daily_ac = static_cast<std::int8_t>(std::max<int>(target.daily_ac, effect.ac));
    target.refresh();
  }
  if (effect.inspiration > 0) {
    target.fight.inspiration = static_cast<std::uint8_t>(effect.inspiration);
    target.refresh();
  }
}

void add_comforts(Comforts& comforts, Comforts more) {
  comforts.food = std::max(comforts.food, more.food);
  comforts.shelter = std::max(comforts.shelter, more.shelter);
  comforts.medical = std::max(comforts.medical, more.medical);
}

void slay(World& world, const Effect& effect, Creature& target, Cause cause) {
  if (effect.knacks.has(Knack::drops) && target.up()) drop(world, target);
  const bool kills =
      effect.knacks.has(Knack::kills) || (effect.knacks.has(Knack::kills_at_zero) && target.hp == 0);
  if (kills && !target.use_death_ward()) die(world, target, cause);
}

/// A rule's drain may be `lasting`; an action's ends with a rest.
void weaken(World& world, const Effect& effect, Creature& target, bool lasting) {
  if (effect.ailment) target.ailments |= AilmentMask{1} << *effect.ailment;
  if (!effect.knacks.has(Knack::tires_after)) add_exhaustion(world, target, effect.exhaustion);
  if (effect.ability_drain.empty()) return;
  const int points =
      std::clamp(world.dice.roll(effect.ability_drain), 0, target.score(effect.drained_ability));
  (lasting ? target.ability_loss : target.ability_drain)[effect.drained_ability] +=
      static_cast<std::uint8_t>(points);
  world.tell(event::AbilityLost{target, effect.drained_ability, points});
  settle_losses(world, target, Cause::drained);
}

/// False if the target is still dead.
bool heal_or_raise(World& world, const Effect& effect, Creature& target, const Source& source, int rolled) {
  if (target.alive()) {
    heal_by(world, *source.user, *source.action, effect, target, rolled);
  } else if (effect.revives_within > 0) {
    raise_from_death(world, target, rolled, source.action->source);
    target.ordeal = static_cast<std::uint8_t>(std::max<int>(target.ordeal, effect.ordeal));
    target.refresh();
  }
  return target.alive();
}

/// With no action behind it, an effect that outlasts a fight takes hold at once, and a shorter one needs a
/// fight.
void leave_conditions(World& world, const Effect& effect, Creature& target) {
  const Duration& duration = effect.duration;
  int minutes = duration.endings.has(Ending::cure) ? LastingCondition::kUntilCured : duration.minutes;
  if (duration.endings.has(Ending::long_rest) && duration.minutes == 0)
    minutes = LastingCondition::kUntilLongRest;
  const Conditions conditions = effect.conditions - target.profile->condition_immunities;
  if (minutes > 0) target.impose(conditions, minutes);
  if (effect.outlasts_fights() && !conditions.empty())
    world.tell(event::ConditionsGained{target, conditions});
  if (target.in_fight()) world.aftershocks.push_back({&target, &effect});
}

void apply_to(World& world, const Effect& effect, Creature& target, const Source& source, int healing) {
  const Action* const action = source.action;
  if (action != nullptr ? !heal_or_raise(world, effect, target, source, healing) : !target.alive()) return;
  for (const Change& each : effect.changes) change(world, target, each, source);
  if (!effect.knacks.empty())
    slay(world, effect, target, source.name.empty() ? Cause::slain_outright : source.occasion.cause);
  if (target.alive())
    weaken(world, effect, target, action == nullptr && effect.duration.endings.has(Ending::cure));
  if (target.alive()) {
    if (!effect.cures.empty()) target.cure(effect.cures);
    target.ailments &= ~effect.ends_ailments;
    if (effect.knacks.has(Knack::restores)) restore(world, target);
    if (effect.knacks.has(Knack::stabilises)) stabilise(world, target);
    give_boons(world, effect, target, action);
    if (!effect.withholds.empty() && target.is_character())
      world.sheet_of(target).withheld |= effect.withholds;
  }
  if (action == nullptr) return leave_conditions(world, effect, target);
  add_comforts(target.comforts, action->comforts);
}

}  // namespace

void apply(World& world, const Effect& effect, std::span<Creature* const> targets, const Source& source) {
  const bool shared = effect.knacks.has(Knack::shares_healing);
  if (shared && source.action != nullptr) share_healing(world, *source.user, *source.action, effect, targets);
  const int healing = shared || effect.healing.empty() ? 0 : world.dice.roll(effect.healing);
  for (Creature* const target : targets) apply_to(world, effect, *target, source, healing);
}

void use_in_camp(World& world, Creature& user, const Action& action, std::span<Creature* const> targets) {
  world.tell(event::Used{user, action.name});
  user.pay_for(action);
  Creature* const self = &user;
  bool helped_another = false;
  for (const Strike& strike : action.strikes) {
    if (strike.follows && !helped_another) continue;
    const auto reached = strike.aim == Aim::self
                             ? std::span(&self, 1)
                             : targets.first(std::min<std::size_t>(targets.size(), strike.targets));
    for (const Effect& effect : strike.effects) apply(world, effect, reached, {&user, &action});
    for (Creature* target : reached) add_comforts(target->comforts, action.comforts);
    helped_another = std::ranges::any_of(reached, [&](const Creature* target) { return target != self; });
  }
  if (action.strikes.empty())
    for (Creature* target : targets) add_comforts(target->comforts, action.comforts);
}

}  // namespace respite
