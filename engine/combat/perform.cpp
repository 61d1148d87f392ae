#include "engine/combat/perform.hpp"

#include <algorithm>
#include <utility>

#include "engine/combat/lingering.hpp"
#include "engine/combat/reactions.hpp"
#include "engine/combat/spending.hpp"
#include "engine/harm/apply.hpp"
#include "engine/tactics/services.hpp"

namespace respite {
namespace {

[[gnu::noinline]] bool strike_one(Battle& battle, Creature& attacker, const Action& action,
                                  const Strike& strike, Creature& target, SharedRolls& rolls) {
  if (strike.rolls_to_hit) return attack(battle, allies_of(attacker), attacker, strike, target);
  const int rolled = strike.damage.roll.empty() ? 0 : rolls.roll(battle.world.dice, strike.damage.roll);
  land(battle, {attacker, target, action, strike}, rolled, rolls);
  return true;
}

/// Sleep: only as many as the hit points rolled will cover, the weakest first.
void keep_within_hp_pool(Dice& dice, const Effect& effect, CreatureList& caught) {
  const auto unmoved = [&](const Creature* foe) {
    return !foe->can_act() || !is_susceptible(*foe, effect) ||
           foe->profile->condition_immunities.has_any(effect.conditions | Condition::charmed);
  };
  caught.keep_lowest(caught.size(), [&](const Creature& foe) { return std::pair(unmoved(&foe), foe.hp); });
  int pool = dice.roll(effect.susceptible.hp_pool);
  const auto first_spared = std::ranges::find_if(
      caught, [&](const Creature* foe) { return unmoved(foe) || (pool -= foe->hp) < 0; });
  caught.keep(static_cast<int>(std::ranges::distance(caught.begin(), first_spared)));
}

/// One use of a hostile strike that is not ordinary. Gives a target that it hit.
Creature* strike_foes(Battle& battle, Creature& attacker, const Action& action, const Strike& strike,
                      Creature* aimed_at) {
  if (aimed_at == nullptr && strike.aim == Aim::foe && attacker.fight.entangled())
    aimed_at = held_victim(battle, attacker, strike);
  const bool settled = aimed_at != nullptr && strike.aim == Aim::foe;
  CreatureList caught = settled ? battle.empty_list() : catch_foes(battle, attacker, strike);
  if (settled && is_fair_game(battle, *aimed_at) && is_ready_for(battle, attacker, strike, *aimed_at))
    caught.add(aimed_at);
  if (!strike.effects.empty() && !strike.effects.front().susceptible.hp_pool.empty())
    keep_within_hp_pool(battle.world.dice, strike.effects.front(), caught);

  if (!caught.empty() && !strike.rolls_to_hit && !action.spell_level)
    battle.world.tell(event::Used{attacker, strike.name.empty() ? action.name : strike.name});

  SharedRolls rolls;
  Creature* hit = nullptr;
  for (Creature* target : caught) {
    if (target->has(Condition::sheltered) && strike.aim == Aim::foe &&
        (strike.rolls_to_hit || action.spell_level))
      target = pass_the_shelter(battle, attacker, strike, *target);
    if (target != nullptr && target->alive() && strike_one(battle, attacker, action, strike, *target, rolls))
      hit = target;
  }
  return hit;
}

/// Gives one that it helped other than the user.
Creature* help_allies(Battle& battle, Creature& user, const Action& action, const Strike& strike,
                      Creature* patient) {
  const CreatureList chosen = pick_allies(battle, user, strike, patient);
  std::array<Creature*, kMaxCombatants> room;
  const std::span<Creature* const> allies(room.begin(), std::ranges::copy(chosen, room.begin()).out);
  for (const Effect& effect : strike.effects) {
    if (effect.chance < 100 && battle.world.dice.roll(100) > effect.chance) continue;
    apply(battle.world, effect, allies, {&user, &action});
    for (Creature* ally : allies) {
      if (!effect.cures.empty()) cure_effects(battle, *ally, effect.cures);
      if (!effect.healing.empty() || effect.knacks.has(Knack::heals_from_pool))
        end_effects(battle, *ally, Ending::healed);
      if (effect.lingers() && !effect.duration.endings.has(Ending::long_rest))
        linger(battle, user, action, effect, *ally);
      after_harm(battle, user, *ally);
      update_standing(battle, *ally);
    }
  }
  const auto other = std::ranges::find_if(allies, [&](const Creature* ally) { return ally != &user; });
  return other != allies.end() ? *other : nullptr;
}

/// Invisibility that an attack would end is also ended by a spell, a breath or the like.
void reveal(Battle& battle, Creature& user) {
  for (Lingering& held : battle.lingering.on(user))
    if (held.conditions.has(Condition::invisible) && held.ends_by(Ending::attacks)) end_effect(battle, held);
}

}  // namespace

Creature* make_special_strike(Battle& battle, Creature& user, const Action& action, const Strike& strike,
                              Creature* aimed_at, int count) {
  if (strike.once_a_turn && std::exchange(battle.turn.nicked, true)) return nullptr;
  if (user.has(Trait::many_heads) && &strike == &action.strikes.front() &&
      &action == user.profile->playbook.routine)
    count += user.fight.heads_gained;
  const bool could_act = user.can_act();
  Creature* hit = nullptr;
  for (int made = 0; made < count && (made == 0 || (!battle.over && user.can_act() == could_act)); ++made) {
    hit = is_hostile(strike.aim) ? strike_foes(battle, user, action, strike, aimed_at)
                                 : help_allies(battle, user, action, strike, aimed_at);
  }
  return hit;
}

void perform(Battle& battle, Creature& user, const Option& option, Creature* aimed_at) {
  const Action& action = *option.action;
  // An attack, and any other blow that is no spell, is told as it is struck.
  if (action.spell_level || !is_hostile(option.aim)) {
    const bool casts = action.spell_level && option.pools == option.spends;
    battle.world.tell(event::Used{user, action.name, casts ? event::Manner::casts : event::Manner::uses});
  }
  const bool exposed = (option.spends != 0 || option.kinds.has(OptionKind::levelled)) && action.spell_level &&
                       !action.subtle && foes_of(user).timings.has(Timing::counter);
  const Countering countering = exposed ? counter(battle, user, action) : Countering::none;
  if (countering != Countering::spares_the_slot || option.slot == 0) spend(battle, user, option);
  const bool unseen = user.fight.minds_attacks && user.has(Condition::invisible);
  // An attack is still made from hiding; any other spell may be a new invisibility.
  const bool strikes = is_hostile(option.aim) && countering == Countering::none;
  if (unseen && action.spell_level && !strikes) reveal(battle, user);
  if (countering != Countering::none) return;
  if (action.concentration) end_concentration(battle, user);
  if (action.unlocks != 0) unlock(battle, user, action);
  if (user.has(Condition::sheltered) && is_hostile(option.aim))
    cure_effects(battle, user, Condition::sheltered);
  if (option.service == Service::relief) return relieve(battle, user, option);
  if (option.service == Service::ward && aimed_at == nullptr)
    aimed_at = choose_ward(battle, user, option, 1).target;
  // A fight that is over may still owe a death burst, but no new attack can find a target.
  if (!foes_of(user).standing.empty() && !action.strikes.empty())
    make_strikes(battle, user, action.strikes.front(), aimed_at);
  if (unseen && strikes) reveal(battle, user);
}

void single_attack(Battle& battle, Creature& attacker, const Strike* strike, Creature* target) {
  if (strike == nullptr || battle.over || !attacker.can_act()) return;
  if (target == nullptr) target = pick_target(battle, attacker, strike->reach);
  SharedRolls rolls;
  if (target != nullptr) strike_one(battle, attacker, *strike->action, *strike, *target, rolls);
}

}  // namespace respite
