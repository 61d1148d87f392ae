#include "engine/combat/wards.hpp"

#include <utility>

#include "engine/battle/effects.hpp"
#include "engine/battle/reach.hpp"
#include "engine/combat/hurt.hpp"
#include "engine/combat/lingering.hpp"
#include "engine/harm/d20.hpp"
#include "engine/tactics/services.hpp"

namespace respite {
namespace {

const Lingering* ward_on(const Battle& battle, const Creature& target, Condition ward) {
  for (const Lingering& held : battle.lingering.on(target))
    if (held.conditions.has(ward)) return &held;
  return nullptr;
}

bool overcomes(World& world, const Creature& user, const Action& dispelling, const Action& spell) {
  const int dc = dispelling_dc(dispelling, spell);
  if (dc == 0) return true;
  const int total = ability_check(world.dice, user, dispelling.guard.bonus);
  world.tell(event::CheckRolled{user, "spellcasting", total, dc});
  return total >= dc;
}

}  // namespace

Creature* pass_the_shelter(Battle& battle, Creature& attacker, const Strike& strike, Creature& target) {
  const Lingering* const shelter = ward_on(battle, target, Condition::sheltered);
  if (shelter == nullptr || !shelter->effect->save) return &target;
  const Save save = *shelter->effect->save;
  if (saving_throw(battle.world, attacker, save.ability, save.dc, {.magical = true, .trifling = true}))
    return &target;
  battle.world.tell(event::Did{attacker, event::Deed::is_turned_aside});
  Creature* other = nullptr;
  for (Creature* foe : foes_of(attacker).standing) {
    if (foe->has(Condition::sheltered) || !can_reach(battle, attacker, *foe, strike.reach)) continue;
    if (other == nullptr || (in_front(*foe) && !in_front(*other))) other = foe;
  }
  return battle.turn.targets[strike.reach] = other;
}

void share_damage(Battle& battle, const Creature& target, int amount) {
  const Lingering* const bond = ward_on(battle, target, Condition::bonded);
  // Two who were bonded to each other would pass one blow back and forth.
  if (bond == nullptr || bond->source->has(Condition::bonded)) return;
  Creature& sharer = *bond->source;
  battle.world.tell(event::DamageDealt{sharer, amount, bond->name()});
  deal(battle, sharer, sharer, {.amount = amount});
}

void relieve(Battle& battle, Creature& user, const Option& option) {
  const Creature* const patient = choose_relief(battle, user, option, 1).target;
  if (patient == nullptr) return;
  const Action* spell = nullptr;
  bool ends = true;
  for (Lingering& held : battle.lingering.on(*patient)) {
    if (!would_end(user, *option.effect, held)) continue;
    if (option.effect->knacks.has(Knack::dispels) && std::exchange(spell, held.action) != held.action)
      ends = overcomes(battle.world, user, *option.action, *held.action);
    if (!ends) continue;
    if (held.effect == nullptr) battle.world.tell(event::EffectEnded{*held.target, held.name()});
    end_effect(battle, held);
    if (option.effect->knacks.has(Knack::cures_one)) return;
  }
}

}  // namespace respite
