#include "engine/combat/reactions.hpp"

#include "engine/combat/perform.hpp"
#include "engine/combat/rationing.hpp"

namespace respite {
namespace {

bool fits(Battle& battle, const Creature& user, const Option& option, const Hit& hit, PoolMask usable) {
  return can_use(battle, user, option, usable) && applies(user, option.action->when, hit);
}

const Option* first_that_fits(Battle& battle, const Creature& user, Timing timing, const Hit& hit) {
  for (const Option& option : user.profile->playbook.triggered[timing])
    if (fits(battle, user, option, hit, spendable(battle, user))) return &option;
  return nullptr;
}

void react(Battle& battle, Creature& user, const Option& option, Creature* against = nullptr) {
  user.fight.reacted = true;
  perform(battle, user, option, against);
}

/// A character whose ration is spent still guards itself with a low slot when it is in danger.
const Option* find_parry(Battle& battle, const Creature& guard, const Hit& hit, int margin) {
  const bool own_skin = &guard == &hit.target;
  for (const Option& option : guard.profile->playbook.triggered[Timing::parry]) {
    const Action& action = *option.action;
    if (action.guard.mean() <= static_cast<float>(margin) || !(own_skin || action.when.has(When::any_ally)))
      continue;
    const bool unrationed = own_skin && (option.slot == 1 || guard.bloodied());
    if (fits(battle, guard, option, hit, unrationed ? guard.pools_left : spendable(battle, guard)))
      return &option;
  }
  return nullptr;
}

}  // namespace

bool parry(Battle& battle, const Hit& hit, int margin) {
  for (Creature* guard : allies_of(hit.target).standing) {
    if (!guard->profile->playbook.timings.has(Timing::parry) || !can_react(*guard)) continue;
    const Option* option = find_parry(battle, *guard, hit, margin);
    if (option == nullptr) continue;
    react(battle, *guard, *option);
    const bool turned = battle.world.dice.roll(option->action->guard) > margin;
    if (turned) battle.world.tell(event::Parried{});
    return turned;
  }
  return false;
}

int soften(Battle& battle, const Hit& hit, int amount) {
  Creature& target = hit.target;
  if (amount == 0 || !can_react(target)) return 0;
  if (const Option* deflection = first_that_fits(battle, target, Timing::deflect, hit)) {
    react(battle, target, *deflection);
    return battle.world.dice.roll(deflection->action->guard);
  }
  if (!target.has(Trait::uncanny_dodge) || target.has(Condition::blinded)) return 0;
  target.fight.reacted = true;
  battle.world.tell(event::Did{target, event::Deed::uses_uncanny_dodge});
  return amount - amount / 2;
}

void strike_back(Battle& battle, const Hit& hit) {
  Creature& target = hit.target;
  if (hit.strike.reach == Reach::melee)
    for (const Option& option : target.profile->playbook.triggered[Timing::when_touched])
      if (hit.attacker.up() && fits(battle, target, option, hit, target.pools_left))
        perform(battle, target, option, &hit.attacker);
  if (!can_react(target) || !hit.attacker.up()) return;
  if (const Option* answer = first_that_fits(battle, target, Timing::when_hit, hit))
    react(battle, target, *answer, &hit.attacker);
}

bool counter(Battle& battle, const Creature& caster, const Action& spell) {
  constexpr int kWorthCountering = 3;
  constexpr int kRange = 60;
  const int level = *spell.spell_level;
  if (level < kWorthCountering) return false;
  for (Creature* foe : foes_of(caster).standing) {
    if (!can_react(*foe) || !foe->can_cast() || foe->has(Condition::blinded) ||
        gap_between(*foe, caster) > kRange)
      continue;
    // The lowest slot that is sure to work, or else the lowest there is.
    const Option* chosen = nullptr;
    for (const Option& option : foe->profile->playbook.triggered[Timing::counter]) {
      if (!can_pay(*foe, option, foe->pools_left)) continue;
      if (chosen == nullptr || (chosen->action->spell_level < level && option.action->spell_level >= level))
        chosen = &option;
    }
    if (chosen == nullptr) continue;
    foe->fight.reacted = true;
    spend(battle, *foe, *chosen);
    const bool stopped = chosen->action->spell_level >= level ||
                         ability_check(battle.world.dice, *foe, chosen->action->guard.bonus) >= 10 + level;
    battle.world.tell(event::Countered{*foe, chosen->action->name, stopped});
    return stopped;
  }
  return false;
}

}  // namespace respite
