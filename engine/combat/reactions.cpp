#include "engine/combat/reactions.hpp"

#include "engine/combat/perform.hpp"
#include "engine/combat/spending.hpp"
#include "engine/tactics/reactions.hpp"

namespace respite {
namespace {

void react(Battle& battle, Creature& user, const Option& option, Creature* against = nullptr) {
  user.fight.reacted = true;
  perform(battle, user, option, against);
}

}  // namespace

bool parry(Battle& battle, const Hit& hit, int margin) {
  const auto [guard, option] = choose_parry(battle, hit, margin);
  if (guard == nullptr) return false;
  react(battle, *guard, *option, &hit.attacker);
  const bool turned = battle.world.dice.roll(option->action->guard) > margin;
  if (turned) battle.world.tell(event::Parried{});
  return turned;
}

int soften(Battle& battle, const Hit& hit, int amount) {
  Creature& target = hit.target;
  if (amount == 0 || !can_react(target)) return 0;
  if (const Option* deflection = choose_reaction(battle, target, Timing::deflect, hit)) {
    react(battle, target, *deflection);
    return battle.world.dice.roll(deflection->action->guard);
  }
  if (!target.has(Trait::uncanny_dodge) || cannot_see(target, hit.attacker)) return 0;
  target.fight.reacted = true;
  battle.world.tell(event::Did{target, event::Deed::uses_uncanny_dodge});
  return amount - amount / 2;
}

void strike_back(Battle& battle, const Hit& hit) {
  Creature& target = hit.target;
  if (hit.strike.reach == Reach::melee)
    for (const Option& option : target.profile->playbook.triggered[Timing::when_touched])
      if (hit.attacker.up() && can_answer(battle, target, option, hit, target.pools_left))
        perform(battle, target, option, &hit.attacker);
  if (!can_react(target) || !hit.attacker.up()) return;
  if (const Option* answer = choose_reaction(battle, target, Timing::when_hit, hit))
    react(battle, target, *answer, &hit.attacker);
}

Countering counter(Battle& battle, Creature& caster, const Action& spell) {
  const auto [foe, chosen] = choose_counter(caster, spell);
  if (foe == nullptr) return Countering::none;
  const Action& answer = *chosen->action;
  const int level = *spell.spell_level;
  foe->fight.reacted = true;
  spend(battle, *foe, *chosen);
  const std::optional<Save>& save = answer.countering_save;
  const bool stopped = save ? !saving_throw(battle.world, caster, save->ability, save->dc, {.magical = true})
                            : answer.spell_level >= level ||
                                  ability_check(battle.world.dice, *foe, answer.guard.bonus) >= 10 + level;
  battle.world.tell(event::Countered{*foe, answer.name, stopped});
  if (!stopped) return Countering::none;
  return save ? Countering::spares_the_slot : Countering::wastes_the_slot;
}

}  // namespace respite
