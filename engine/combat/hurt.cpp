#include "engine/combat/hurt.hpp"

#include <algorithm>
#include <utility>

#include "engine/combat/lingering.hpp"
#include "engine/combat/perform.hpp"
#include "engine/combat/summoning.hpp"
#include "engine/harm/d20.hpp"
#include "engine/harm/healing.hpp"
#include "engine/harm/triggers.hpp"

namespace respite {
namespace {

void count_hacking(Battle& battle, const Creature& attacker, Wound& wound) {
  Creature& target = wound.target();
  if (wound.types().has_any(target.profile->stops_regeneration)) target.fight.cauterised = true;
  if (!target.has(Trait::many_heads) && !attacker.has(Condition::swallowed)) return;
  if (battle.turn.hacked != &target) settle_hacking(battle);
  battle.turn.hacked = &target;
  battle.turn.hacked_for += wound.total();
}

void sever_head(Battle& battle, Creature& hydra) {
  battle.world.tell(event::Did{hydra, event::Deed::loses_head});
  ++hydra.fight.heads_severed;
  --hydra.fight.heads_gained;
  if (hydra.profile->playbook.routine->strikes.front().count + hydra.fight.heads_gained > 0) return;
  die(battle.world, hydra, Cause::none);
  after_harm(battle, hydra, hydra);
}

void regurgitate(Battle& battle, Creature& swallower) {
  if (saving_throw(battle.world, swallower, Ability::constitution, swallower.profile->regurgitate_dc)) return;
  for (Creature& foe : foes_of(swallower).members()) {
    if (!is_under(battle, swallower, foe, Condition::swallowed)) continue;
    foe.fight.prone = true;
    cure_effects(battle, foe, Condition::swallowed);
  }
}

}  // namespace

void change_standing(Battle& battle, Creature& creature, bool standing) {
  creature.fight.standing = standing;
  Side& side = allies_of(creature);
  if (creature.sides_with_party() && !creature.is_character()) {
    side.followers += standing ? 1 : -1;
  } else if (creature.is_summoned()) {
    // Its fall is nobody's loss.
    side.strength_at_start += standing ? 1 : -1;
    side.max_hp += standing ? creature.max_hp : -creature.max_hp;
  }
  CreatureList& roster = side.standing;
  if (standing) {
    roster.insert_in_order(&creature);
  } else {
    roster.remove(&creature);
    // What a party has summoned does not fight on for it alone.
    battle.over |= roster.empty() ||
                   (creature.sides_with_party() && std::ranges::all_of(roster, &Creature::is_summoned));
    if (creature.sides_with_party() && battle.world.tactics.first_aid) battle.derive_special_rules();
  }
  if (!roster.empty()) side.opponents->first_foe = roster.front();
  side.front += in_front(creature) ? (standing ? 1 : -1) : 0;
}

void after_harm(Battle& battle, Creature& attacker, Creature& target) {
  if (target.up()) return;
  const bool just_fell = target.fight.standing;
  update_standing(battle, target);
  let_go(battle, target);
  if (!just_fell) return;
  target.fight.prone = true;
  battle.turn.killed = true;
  if (attacker.up() && attacker.fight.side != target.fight.side)
    announce(battle.world, attacker, event::Felled{attacker, target});
  if (!target.profile->playbook.timings.has(Timing::on_death) || target.alive()) return;
  for (const Option& burst : target.profile->playbook.triggered[Timing::on_death])
    perform(battle, target, burst, &attacker);
}

void deal(Battle& battle, Creature& attacker, Creature& target, const Blow& blow) {
  take_damage(battle.world, target, blow);
  if (target.fight.minds_damage && blow.amount > 0) after_damage(battle, target, blow.amount);
  after_harm(battle, attacker, target);
  take_in_aftershocks(battle);
}

[[gnu::noinline]] void settle_aftershocks(Battle& battle) {
  std::vector<Aftershock>& aftershocks = battle.world.aftershocks;
  while (!aftershocks.empty()) {
    const auto [creature, effect, damage] = aftershocks.back();
    aftershocks.pop_back();
    if (damage > 0 && creature->fight.minds_damage) after_damage(battle, *creature, damage);
    after_harm(battle, *creature, *creature);
    update_standing(battle, *creature);
    if (!creature->can_act()) let_go(battle, *creature);
    if (effect == nullptr || !creature->alive()) continue;
    if (!effect->cures.empty()) cure_effects(battle, *creature, effect->cures);
    if (effect->lingers() && !effect->outlasts_fights())
      linger(battle, *creature, kNoAction, *effect, *creature);
  }
}

[[gnu::noinline]] void deal(Battle& battle, Creature& attacker, Creature& target, int amount, bool critical,
                            DamageTypes types) {
  deal(battle, attacker, target,
       {.amount = amount, .critical = critical, .types = types, .source = attacker.true_form});
}

void hurt(Battle& battle, Creature& attacker, Wound& wound, bool critical) {
  Creature& target = wound.target();
  const int amount = wound.total();
  if (wound.absorbed() > 0) heal(battle.world, target, wound.absorbed(), HealingSource::feature);
  if (target.profile->traits.has_any({Trait::many_heads, Trait::regurgitates}))
    count_hacking(battle, attacker, wound);
  allies_of(attacker).attacks.damage += amount;
  battle.world.tolls[attacker.index()].dealt += amount;
  const bool was_bloodied = target.bloodied();
  deal(battle, attacker, target,
       {.amount = amount, .critical = critical, .types = wound.types(), .source = attacker.true_form});
  if (target.has(Trait::splits)) split(battle, target, wound.types_met(), was_bloodied);
}

void suffer(Battle& battle, Creature& source, Creature& target, std::span<const Damage> damage,
            std::string_view named) {
  if (damage.empty()) return;
  Wound wound(target);
  for (const Damage& part : damage) wound.add(battle.world.dice.roll(part.roll), part.type);
  const int amount = wound.total();
  battle.world.tell(event::DamageDealt{target, amount, named});
  hurt(battle, source, wound, false);
}

void settle_hacking(Battle& battle) {
  Creature* const hacked = std::exchange(battle.turn.hacked, nullptr);
  const int amount = std::exchange(battle.turn.hacked_for, 0);
  if (hacked == nullptr || !hacked->up()) return;
  if (hacked->has(Trait::regurgitates) && amount >= hacked->amount(Trait::regurgitates))
    regurgitate(battle, *hacked);
  if (hacked->has(Trait::many_heads) && hacked->profile->playbook.routine != nullptr &&
      amount >= hacked->amount(Trait::many_heads))
    sever_head(battle, *hacked);
}

}  // namespace respite
