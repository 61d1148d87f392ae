#include "engine/tactics/retreat.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "engine/creature/appraisal.hpp"
#include "engine/tactics/movement.hpp"
#include "engine/tactics/odds.hpp"

namespace respite {
namespace {

bool can_revive(const Creature& member) {
  const Playbook& playbook = member.true_form->playbook;
  return member.alive() && (member.pools_left & playbook.reviving_slots) != 0 &&
         (playbook.reviving_components & ~member.pools_left) == 0;
}

/// The damage that it can expect from the foes who would get at it, if it ran so many feet.
float peril_after(const Creature& runner, int feet, bool burdened) {
  float threat = 0;
  for (const Creature* foe : foes_of(runner).standing) {
    const Playbook& playbook = foe->profile->playbook;
    const int reach = (gives_chase(*foe) ? speed_of(*foe) : 0) + playbook.free_range;
    if (foe->can_act() && reach >= gap_between(runner, *foe) + feet) threat += playbook.threat;
  }
  // They fall on the hindmost.
  const auto sharers = std::ranges::count_if(allies_of(runner).standing, [&](const Creature* ally) {
    return ally == &runner || !burdened || ally->fight.burden != 0;
  });
  return threat * kUsualChance / static_cast<float>(sharers);
}

/// Whether a friend's weight would let the foes catch and fell one who could get away alone.
bool dares_not_carry(const Battle& battle, const Creature& runner) {
  const float burdened = plan_flight(battle, runner, true).peril;
  return burdened >= static_cast<float>(runner.hp) && plan_flight(battle, runner, false).peril < burdened;
}

/// Those whom running can be expected to cost, for each one that it would save.
float lost_for_each_saved(const Battle& battle) {
  int living = 0;
  int helpless = 0;
  for (const Creature& member : battle.party().members()) {
    living += member.alive() && !member.is_summoned() ? 1 : 0;
    helpless += member.alive() && member.is_character() && can_be_carried(member) ? 1 : 0;
  }
  float saved = 0;
  for (const Creature* runner : battle.party().standing) {
    if (!can_run(*runner) || runner->is_summoned()) continue;
    const bool carries = helpless > 0 && !dares_not_carry(battle, *runner);
    helpless -= carries ? 1 : 0;
    // It falls half the time if it can expect to lose just the hit points that it has.
    const float peril = plan_flight(battle, *runner, carries).peril;
    const float risk =
        peril * peril / (peril * peril + static_cast<float>(runner->hp) * static_cast<float>(runner->hp));
    saved += (1 - risk) * (carries ? 2.0F : 1);
  }
  return (static_cast<float>(living) - saved) / saved;
}

/// Until a moment that the party can bring about, or wait for.
float rounds_until(const Battle& battle, const Moment& moment) {
  if (moment.who == nullptr)
    return static_cast<float>(moment.round - battle.round + (moment.sign == Sign::round_ends ? 1 : 0));
  const float to_fell = moment.sign == Sign::escapes ? 0 : rounds_to_fell(battle.foes(), moment.who);
  if (to_fell == 0) return std::numeric_limits<float>::infinity();
  return moment.sign == Sign::bloodied ? to_fell / 2 : to_fell;
}

/// By the quickest way that the fight allows. The party knows nothing of waves that have not come.
float rounds_to_win(const Battle& battle) {
  float rounds = rounds_to_fell(battle.foes());
  std::ignore = battle.awaits(Upshot::victory, [&](const Twist& victory) {
    for (const Moment& moment : victory.when) rounds = std::min(rounds, rounds_until(battle, moment));
    return false;
  });
  return rounds;
}

float odds_given(const Battle& battle, float to_win) {
  const Side& party = battle.party();
  return to_win * staying_power(battle.foes()) / (rounds_to_fell(party) * staying_power(party));
}

bool is_losing(const Battle& battle) {
  const Side& party = battle.party();
  const bool early = battle.world.tactics.retreat == Retreat::early;
  const bool battered =
      early ? party.has_fallen() || strength_of(party).hp * 2 < static_cast<float>(party.max_hp)
            : is_battered(party);
  if (!battered && !battle.stymied) return false;
  const float to_win = rounds_to_win(battle);
  if (std::isinf(to_win)) return true;
  if (!battered || to_win <= 1) return false;
  const float odds = odds_given(battle, to_win);
  // A side that is twice as strong wins about eight times as often, and running has to save more than it
  // costs.
  return odds > (early ? 0.5F : 1) && odds * odds * odds > lost_for_each_saved(battle);
}

}  // namespace

float odds_against(const Battle& battle) { return odds_given(battle, rounds_to_win(battle)); }

Counsel judge_the_fight(const Battle& battle, const Creature& member) {
  if (battle.world.tactics.retreat == Retreat::never || !can_run(member) || !is_losing(battle))
    return Counsel::fight_on;
  // Followers leave the decision to the characters, while any of those stands.
  if (!member.is_character() && battle.party().strength() > 0) return Counsel::fight_on;
  if (!std::isinf(rounds_to_fell(battle.foes())) || !std::isinf(rounds_to_fell(battle.party())))
    return Counsel::retreat;
  return foes_are_due(battle) ? Counsel::fight_on : Counsel::call_off;
}

Flight plan_flight(const Battle& battle, const Creature& runner, bool burdened) {
  const int pace = speed_of(runner) / (burdened ? 2 : 1);
  const int moves = runner.has(Trait::nimble) && !battle.turn.bonus_action_used ? 3 : 2;
  const auto peril = [&](int feet) {
    return battle.world.consult(RareSetting::pursuit, &Tactics::pursuit) > 0
               ? peril_after(runner, feet, burdened)
               : 0;
  };
  Flight dash{false, moves * pace, peril(moves * pace)};
  if (!is_engaged(battle, runner)) return dash;
  for (const Creature* foe : opportunists(battle, runner))
    dash.peril += mean_damage(*foe->profile->playbook.melee) * kUsualChance;
  const Flight disengage{true, dash.feet - pace, peril(dash.feet - pace)};
  return disengage.peril <= dash.peril ? disengage : dash;
}

const Creature* choose_burden(const Battle& battle, const Creature& runner) {
  const std::span<Creature> party = battle.world.party;
  const bool for_the_dead = std::ranges::any_of(party, can_revive);
  const Creature* chosen = nullptr;
  for (const Creature& ally : party) {
    if (ally.fight.gone || !can_be_carried(ally) || is_carried(ally)) continue;
    if (!ally.alive() && (!for_the_dead || ally.fight.place == kNoPlace)) continue;
    if (ally.fight.advanced > runner.fight.advanced) continue;
    if (chosen == nullptr || (ally.alive() && !chosen->alive())) chosen = &ally;
  }
  return chosen == nullptr || (runner.fight.turns_fled == 0 && dares_not_carry(battle, runner)) ? nullptr
                                                                                                : chosen;
}

bool wavers(const Battle& battle, const Creature& monster) {
  const Side& side = allies_of(monster);
  if (!monster.true_form->morale || !battle.world.tactics.morale || battle.retreating || !is_battered(side))
    return false;
  if (foes_are_due(battle)) return false;
  const Strength ours = strength_of(side);
  // The loss of a few weaklings does not shake one who is not badly hurt.
  if (!monster.bloodied() && ours.hp * 2 > static_cast<float>(side.max_hp)) return false;
  const Strength theirs = strength_of(battle.party());
  return ours.hp / theirs.damage < theirs.hp / ours.damage;
}

}  // namespace respite
