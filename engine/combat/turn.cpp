#include "engine/combat/turn.hpp"

#include <bit>
#include <utility>

#include "engine/battle/effects.hpp"
#include "engine/combat/lingering.hpp"
#include "engine/combat/mending.hpp"
#include "engine/combat/movement.hpp"
#include "engine/combat/perform.hpp"
#include "engine/combat/retreat.hpp"
#include "engine/combat/spending.hpp"
#include "engine/combat/struggle.hpp"
#include "engine/combat/twists.hpp"
#include "engine/core/renew.hpp"
#include "engine/harm/dying.hpp"
#include "engine/harm/healing.hpp"
#include "engine/harm/triggers.hpp"
#include "engine/tactics/actions.hpp"
#include "engine/tactics/rationing.hpp"

namespace respite {
namespace {

void mark_turn(Battle& battle, Creature& creature, Cue cue) {
  if (!creature.cues.has(cue)) return;
  set_off(battle.world, creature, {cue});
  take_in_aftershocks(battle);
}

void recharge(Battle& battle, Creature& creature) {
  const Profile& profile = *creature.true_form;
  for (PoolMask spent = profile.playbook.rolled_pools & ~creature.pools_left; spent != 0;
       spent &= spent - 1) {
    const auto id = static_cast<PoolId>(std::countr_zero(spent));
    const Pool& pool = profile.pools[id];
    const bool by_chance = pool.recharge_on > 1;
    if (by_chance && battle.world.dice.roll(6) < pool.recharge_on) continue;
    creature.set_uses(id, pool.uses);
    if (by_chance) battle.world.tell(event::Used{creature, pool.name, event::Manner::recharges});
  }
}

void take_free_actions(Battle& battle, Creature& creature) {
  for (const Option& option : creature.profile->playbook.triggered[Timing::free]) {
    if (!can_go_on(battle, creature) || creature.has(Condition::surprised)) return;
    if (!can_pay(creature, option, creature.pools_left) || !is_timely(battle, creature, option.action->when))
      continue;
    if (is_worth_taking(battle, creature, option)) perform(battle, creature, option);
  }
}

void meet_auras(Battle& battle, Creature& creature) {
  for (Creature& foe : foes_of(creature).members()) {
    for (const Option& aura : foe.profile->playbook.triggered[Timing::aura]) {
      if (!creature.fight.standing || !foe.fight.standing || !can_go_on(battle, foe)) break;
      const bool near = aura.reach == Reach::melee ? is_engaged(battle, creature)
                                                   : gap_between(foe, creature) <= aura.range;
      if (near && aura.strike != nullptr && can_pay(foe, aura, foe.pools_left) &&
          is_timely(battle, foe, aura.action->when) && suits(battle, foe, *aura.strike, creature))
        perform(battle, foe, aura, &creature);
    }
  }
}

void start_turn(Battle& battle, Creature& creature) {
  if (creature.fight.dodging) {
    creature.fight.dodging = false;
    creature.refresh();
  }
  if (foes_of(creature).timings.has(Timing::aura)) meet_auras(battle, creature);
  if (creature.fight.minds_turns) effects_at_turn_start(battle, creature);
  if (!creature.alive() || battle.over) return;
  if (!creature.up() && creature.has(Condition::vital)) {
    heal(battle.world, creature, 1, HealingSource::spell);
    update_standing(battle, creature);
  }
  if (!creature.up() && creature.is_character()) {
    ++creature.record.turns_down;
    ++battle.world.ledger.turns_down;
    if (creature.life == Life::dying) death_save(battle.world, creature);
    after_harm(battle, creature, creature);
    update_standing(battle, creature);
  }
  mark_turn(battle, creature, Cue::turn_start);
  if (creature.profile->playbook.busy_turns) {
    recharge(battle, creature);
    creature.fight.legendary_actions = static_cast<std::uint8_t>(creature.amount(Trait::legendary_actions));
    take_free_actions(battle, creature);
  }
  if (creature.fight.prone && creature.can_act() &&
      !creature.conditions.has_any({Condition::grappled, Condition::restrained})) {
    creature.fight.prone = false;
    battle.turn.stood_up = true;
    creature.refresh();
  }
}

void regrow_heads(Battle& battle, Creature& hydra) {
  constexpr int kHitPointsInAHead = 10;
  constexpr int kMostHeads = 100;
  const int grown = hydra.fight.cauterised || !hydra.up() ? 0 : 2 * hydra.fight.heads_severed;
  hydra.fight.heads_severed = 0;
  hydra.fight.cauterised = false;
  if (grown == 0) return;
  battle.world.tell(event::GrewHeads{hydra, grown});
  hydra.fight.heads_gained = static_cast<std::int8_t>(std::min(hydra.fight.heads_gained + grown, kMostHeads));
  heal(battle.world, hydra, grown * kHitPointsInAHead, HealingSource::feature);
}

void end_turn(Battle& battle, Creature& creature) {
  if (creature.has(Condition::hasted) && !creature.has(Condition::surprised) &&
      creature.fight.turns_fled == 0)
    single_attack(battle, creature, creature.profile->playbook.basic);
  if (battle.turn.hacked != nullptr) settle_hacking(battle);
  if (creature.fight.minds_turns) effects_at_turn_end(battle, creature);
  if (creature.has(Trait::many_heads)) regrow_heads(battle, creature);
  mark_turn(battle, creature, Cue::turn_end);
  if (creature.fight.surprised) {
    creature.fight.surprised = false;
    creature.refresh();
  }
}

/// Null if it stands alone.
Creature* random_ally(Battle& battle, const Creature& creature) {
  const CreatureList& allies = allies_of(creature).standing;
  if (allies.size() < 2) return nullptr;
  Creature* const picked = allies[battle.world.dice.pick(allies.size() - 1)];
  return picked == &creature ? allies[allies.size() - 1] : picked;
}

/// Rolls on the table of confusion or of gibbering. False if it may act after all.
bool act_at_random(Battle& battle, Creature& creature, int sides) {
  const int face = battle.world.dice.roll(sides);
  battle.world.tell(event::RolledForAction{creature, face, sides});
  const Strike* const melee = creature.profile->playbook.melee;
  if (Creature* const ally = face == 7 ? random_ally(battle, creature) : nullptr)
    single_attack(battle, creature, melee, ally);
  else if (face == 7 || face == 8)
    single_attack(battle, creature, melee);
  return face <= 8;
}

/// Plays the turn of a creature that is not its own master. False if it may act after all.
bool act_unwillingly(Battle& battle, Creature& creature) {
  if (creature.has(Condition::surprised)) return true;
  if (creature.has(Condition::dominated)) {
    const Action* const routine = creature.profile->playbook.routine;
    Creature* const victim = random_ally(battle, creature);
    if (routine != nullptr && victim != nullptr) perform(battle, creature, {.action = routine}, victim);
    return true;
  }
  if (creature.has(Condition::raving)) return act_at_random(battle, creature, 8);
  if (creature.has(Condition::confused)) return act_at_random(battle, creature, 10);
  if (creature.fight.minds_turns && is_occupied(battle, creature)) return true;
  const bool running = battle.retreating && creature.sides_with_party();
  if (running || !creature.fight.minds_turns || !struggle(battle, creature)) return false;
  step_back(battle, creature);
  return true;
}

/// Runs, or moves to where it will fight. True if that was its turn.
bool manoeuvres(Battle& battle, Creature& creature) {
  if (creature.sides_with_party() ? retreat(battle, creature) : lose_heart(battle, creature)) return true;
  return battle.apart && (take_position(battle, creature) || !can_go_on(battle, creature));
}

void dodge(Battle& battle, Creature& creature) {
  battle.world.tell(event::Did{creature, event::Deed::dodges});
  creature.fight.dodging = true;
  creature.refresh();
}

void bide(Battle& battle, Creature& creature) {
  const Biding biding = choose_how_to_bide(battle, creature);
  if (biding == Biding::dashes) return dash_ahead(battle, creature);
  battle.stymied |= creature.sides_with_party() && !battle.turn.holds_ground;
  if (biding == Biding::dodges) dodge(battle, creature);
}

void adopt(Battle& battle, const Resolve& resolve) {
  battle.desperate = resolve.desperate;
  for (const Reach reach : values_of<Reach>)
    if (resolve.targets[reach] != nullptr) battle.turn.targets[reach] = resolve.targets[reach];
}

/// Starts the turn, and says whether the creature is free to act in it.
bool gets_to_act(Battle& battle, Creature& creature) {
  start_turn(battle, creature);
  return can_go_on(battle, creature) && !act_unwillingly(battle, creature);
}

void take_action(Battle& battle, Creature& creature, const Option* option) {
  if (option == nullptr || !can_go_on(battle, creature)) return;
  battle.turn.cast_with_action |= is_limited(battle, *option);
  battle.turn.attacked |= option->attack_damage > 0 && !option->action->spell_level;
  perform(battle, creature, *option);
  if (!option->action->leads_on || !can_go_on(battle, creature) || creature.has(Condition::slowed)) return;
  const TurnPlan rest = plan_follow_up(battle, creature);
  adopt(battle, rest.resolve);
  take_action(battle, creature, rest.action);
}

void take_bonus_action(Battle& battle, Creature& creature, const Option& option) {
  if (!can_go_on(battle, creature) || !can_pay(creature, option, creature.pools_left) ||
      !is_timely(battle, creature, option.action->when) || std::exchange(battle.turn.bonus_action_used, true))
    return;
  battle.turn.cast_with_bonus_action = limits_the_action(battle, option);
  perform(battle, creature, option);
}

void close_with_bonus_action(Battle& battle, Creature& creature, const Option* planned) {
  if (creature.profile->playbook.bonus_action_waits && can_go_on(battle, creature))
    planned = plan_turn(battle, creature, false).bonus_action;
  if (planned != nullptr) take_bonus_action(battle, creature, *planned);
}

/// Chooses and takes an action, if it still has one, and a bonus action.
void act_by_choice(Battle& battle, Creature& creature, bool has_action) {
  const Profile* const shape = creature.profile;

  const TurnPlan plan = plan_turn(battle, creature, has_action);
  adopt(battle, plan.resolve);

  const bool bonus_first = plan.bonus_action != nullptr && goes_before_the_action(*plan.bonus_action);
  if (bonus_first) take_bonus_action(battle, creature, *plan.bonus_action);
  if (creature.profile != shape) return;
  if (plan.dodges)
    dodge(battle, creature);
  else if (plan.action != nullptr && can_pay(creature, *plan.action, creature.pools_left))
    take_action(battle, creature, plan.action);
  else if (has_action && plan.action == nullptr && can_go_on(battle, creature))
    bide(battle, creature);
  if (!bonus_first) close_with_bonus_action(battle, creature, plan.bonus_action);

  if (!creature.has(Trait::action_surge) || !would_spend(battle, creature, Trait::action_surge) ||
      !can_go_on(battle, creature))
    return;
  const TurnPlan surge = plan_action_surge(battle, creature);
  adopt(battle, surge.resolve);
  if (surge.action == nullptr) return;
  spend(battle, creature, Trait::action_surge);
  battle.world.tell(event::Did{creature, event::Deed::uses_action_surge});
  take_action(battle, creature, surge.action);
}

[[gnu::noinline]] void take_legendary_actions(Battle& battle, const Side& side) {
  for (Creature& foe : side.members()) {
    if (foe.fight.legendary_actions == 0 || !foe.fight.standing || !can_go_on(battle, foe) ||
        foe.has(Condition::surprised))
      continue;
    battle.turn = {.gap = battle.apart ? gap_to_nearest(foe) : 0};
    const TurnPlan plan = plan_legendary_action(battle, foe);
    adopt(battle, plan.resolve);
    if (plan.action == nullptr) continue;
    foe.fight.legendary_actions -= static_cast<std::uint8_t>(plan.action->action->legendary_cost);
    battle.world.tell(event::Did{foe, event::Deed::takes_legendary_action});
    perform(battle, foe, *plan.action);
  }
}

SpecialRules rules_of_turn(const Creature& creature) {
  return creature.special_rules | allies_of(creature).special_rules;
}

[[gnu::noinline]] void close_turn(Battle& battle, Creature& creature) {
  if (rules_of_turn(creature).has(SpecialRule::upkeep) || battle.turn.hacked != nullptr)
    end_turn(battle, creature);
  take_in_aftershocks(battle);
  if (rules_of_turn(creature).has(SpecialRule::legendary) && creature.alive())
    take_legendary_actions(battle, foes_of(creature));
  if (battle.twists_left != 0) follow_plot(battle);
}

/// Plays whatever comes before its routine, or in place of it. False if it has yet to make its routine.
[[gnu::noinline]] bool play_special_turn(Battle& battle, Creature& creature) {
  using enum SpecialRule;
  const auto has = [&](SpecialRule rule) { return rules_of_turn(creature).has(rule); };
  if ((has(upkeep) && !gets_to_act(battle, creature)) || (has(manoeuvre) && manoeuvres(battle, creature)))
    return true;
  const bool has_action = !has(mending) || !tend_allies(battle, creature);
  if (!has(choice)) return !has_action;
  act_by_choice(battle, creature, has_action);
  return true;
}

[[gnu::always_inline]] inline void play_turn(Battle& battle, Creature& creature) {
  using enum SpecialRule;
  renew(battle.turn);
  creature.fight.reacted = creature.fight.reckless = false;
  if (!rules_of_turn(creature).has_any({upkeep, manoeuvre, mending, choice}) ||
      !play_special_turn(battle, creature))
    make_strikes(battle, creature, *creature.profile->playbook.opening);
  if (rules_of_turn(creature).has_any({upkeep, legendary, plot}) || battle.turn.hacked != nullptr ||
      !battle.world.aftershocks.empty())
    close_turn(battle, creature);
}

}  // namespace

void take_turn(Battle& battle, Creature& creature) { play_turn(battle, creature); }

[[gnu::noinline]] void take_turns(Battle& battle, Stream stream, std::uint64_t first_section) {
  for (int place = 0; place < battle.order.size(); ++place) {
    Creature* const creature = battle.order[place];
    // The effects of the dead still run out on their turns.
    if ((!creature->alive() && !creature->fight.minds_turns) || creature->fight.gone) continue;
    battle.world.dice.seek(stream, first_section + creature->index());
    battle.acting = place;
    play_turn(battle, *creature);
    if (battle.over) return;
    // Someone may have joined ahead of it.
    place = battle.acting;
  }
}

}  // namespace respite
