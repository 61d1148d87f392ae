#include "engine/combat/retreat.hpp"

#include <algorithm>
#include <cmath>

#include "engine/combat/lingering.hpp"
#include "engine/combat/mending.hpp"
#include "engine/combat/movement.hpp"
#include "engine/combat/odds.hpp"
#include "engine/combat/perform.hpp"
#include "engine/combat/struggle.hpp"

namespace respite {
namespace {

bool can_run(const Creature& member) {
  return member.up() && speed_of(member) > 0 && !member.has(Condition::dominated);
}

bool can_be_carried(const Creature& member) {
  constexpr Conditions kFast{Condition::swallowed, Condition::grappled, Condition::petrified,
                             Condition::banished};
  return !member.can_act() && !member.conditions.has_any(kFast);
}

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

/// How it would run this turn.
struct Flight {
  bool disengages = false;
  int feet = 0;
  float peril = 0;
};

/// It Disengages, unless the foes would then catch it and do worse than they would to one who Dashes.
Flight plan_flight(Battle& battle, const Creature& runner, bool burdened) {
  const int pace = speed_of(runner) / (burdened ? 2 : 1);
  const int moves = runner.has(Trait::nimble) && !battle.turn.bonus_action_used ? 3 : 2;
  const auto peril = [&](int feet) {
    return battle.world.tactics.pursuit > 0 ? peril_after(runner, feet, burdened) : 0;
  };
  Flight dash{false, moves * pace, peril(moves * pace)};
  if (!is_engaged(battle, runner)) return dash;
  for (const Creature* foe : opportunists(battle, runner))
    dash.peril += mean_damage(*foe->profile->playbook.melee) * kUsualChance;
  const Flight disengage{true, dash.feet - pace, peril(dash.feet - pace)};
  return disengage.peril <= dash.peril ? disengage : dash;
}

/// Whether a friend's weight would let the foes catch and fell one who could get away alone.
bool dares_not_carry(Battle& battle, const Creature& runner) {
  const float burdened = plan_flight(battle, runner, true).peril;
  return burdened >= static_cast<float>(runner.hp) && plan_flight(battle, runner, false).peril < burdened;
}

/// Those whom running can be expected to cost, for each one that it would save.
float lost_for_each_saved(Battle& battle) {
  int living = 0;
  int helpless = 0;
  for (const Creature& member : battle.party().members()) {
    living += member.alive() ? 1 : 0;
    helpless += member.alive() && member.is_character() && can_be_carried(member) ? 1 : 0;
  }
  float saved = 0;
  for (const Creature* runner : battle.party().standing) {
    if (!can_run(*runner)) continue;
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

bool is_losing(Battle& battle) {
  const Side& party = battle.party();
  const bool early = battle.world.tactics.retreat == Retreat::early;
  const bool battered =
      early ? party.has_fallen() || strength_of(party).hp * 2 < static_cast<float>(party.max_hp)
            : is_battered(party);
  if (!battered && !battle.stymied) return false;
  const float to_win = rounds_to_fell(battle.foes());
  if (std::isinf(to_win)) return true;
  if (!battered || to_win <= 1) return false;
  // Who would run out of hit points first, if it went on like this?
  const float odds_against =
      to_win * staying_power(battle.foes()) / (rounds_to_fell(party) * staying_power(party));
  // A side that is twice as strong wins about eight times as often, and running has to save more than it
  // costs.
  return odds_against > (early ? 0.5F : 1) &&
         odds_against * odds_against * odds_against > lost_for_each_saved(battle);
}

/// Takes up a fallen friend: the living first, and the dead if revivify could still save them. Once running,
/// nobody goes back for one.
void shoulder(Battle& battle, Creature& runner) {
  const std::span<Creature> party = battle.world.party;
  const bool for_the_dead = std::ranges::any_of(party, can_revive);
  Creature* chosen = nullptr;
  for (Creature& ally : party) {
    if (ally.fight.gone || !can_be_carried(ally) || is_carried(ally)) continue;
    if (!ally.alive() && !(for_the_dead && ally.fight.place != kNoPlace)) continue;
    if (runner.fight.turns_fled > 0 && ally.fight.advanced > runner.fight.advanced) continue;
    if (chosen == nullptr || (ally.alive() && !chosen->alive())) chosen = &ally;
  }
  if (chosen == nullptr || (runner.fight.turns_fled == 0 && dares_not_carry(battle, runner))) return;
  runner.fight.burden = static_cast<std::uint8_t>(chosen->index() + 1);
  battle.world.tell(event::Helped{runner, event::Help::takes_up, *chosen});
}

Creature* burden_of(Battle& battle, const Creature& runner) {
  return runner.fight.burden > 0 ? &battle.world.party[runner.fight.burden - 1] : nullptr;
}

void leave(Battle& battle, Creature& creature) {
  creature.fight.gone = true;
  battle.obstruct();
  update_standing(battle, creature);
  let_go(battle, creature);
}

void get_away(Battle& battle, Creature& runner) {
  battle.world.tell(event::Did{runner, event::Deed::gets_away});
  if (Creature* const burden = burden_of(battle, runner)) leave(battle, *burden);
  leave(battle, runner);
}

void move_off(Battle& battle, Creature& runner, const Flight& flight) {
  Creature* const burden = burden_of(battle, runner);
  if (!flight.disengages && is_engaged(battle, runner)) provoke(battle, runner);
  if (!can_run(runner) || battle.over) return;
  fall_back(runner, flight.feet);
  if (burden != nullptr) burden->fight.advanced = runner.fight.advanced;
  ++runner.fight.turns_fled;
  battle.world.tell(
      event::Moved{runner, flight.disengages ? event::Gait::disengages : event::Gait::runs, flight.feet});
}

/// Spends its action on a hold, and its move on leaving if that works. False if it has nothing to get out of.
bool break_free(Battle& battle, Creature& runner) {
  if (!struggle(battle, runner, true)) return false;
  if (can_run(runner)) move_off(battle, runner, {.feet = speed_of(runner)});
  return true;
}

}  // namespace

bool retreat(Battle& battle, Creature& member) {
  if (!battle.retreating) {
    if (battle.world.tactics.retreat == Retreat::never || !can_run(member) || !is_losing(battle))
      return false;
    if (std::isinf(rounds_to_fell(battle.foes())) && std::isinf(rounds_to_fell(battle.party()))) {
      battle.called_off = battle.over = true;
      return true;
    }
    battle.retreating = true;
    battle.set_apart(true);
    battle.world.tell(event::Did{member, event::Deed::calls_retreat});
  }
  if (!can_run(member)) return break_free(battle, member);

  const int pursuit = battle.world.tactics.pursuit;
  const int turns = member.fight.turns_fled;
  const bool clear = turns > 0 && (turns >= pursuit || gap_to_nearest(member) > 0);
  if (!clear) raise_with_a_word(battle, member);
  if (const Creature* const burden = burden_of(battle, member);
      burden == nullptr || (!clear && can_run(*burden))) {
    member.fight.burden = 0;
    shoulder(battle, member);
  }
  if (!clear) move_off(battle, member, plan_flight(battle, member, member.fight.burden != 0));
  if ((clear || pursuit == 0) && can_run(member)) get_away(battle, member);
  return true;
}

bool lose_heart(Battle& battle, Creature& monster) {
  constexpr int kMoraleDc = 10;
  const Side& side = allies_of(monster);
  if (!monster.true_form->morale || !battle.world.tactics.morale || battle.retreating || !is_battered(side))
    return false;
  const Strength ours = strength_of(side);
  const Strength theirs = strength_of(battle.party());
  if (ours.hp / theirs.damage >= theirs.hp / ours.damage) return false;
  battle.world.tell(event::Did{monster, event::Deed::wavers});
  if (saving_throw(battle.world, monster, Ability::wisdom, kMoraleDc,
                   {.conditions = Condition::frightened, .trifling = true}))
    return false;
  battle.world.tell(event::Did{monster, speed_of(monster) > 0 ? event::Deed::flees : event::Deed::yields});
  leave(battle, monster);
  return true;
}

void leave_to_the_foes(Battle& battle, bool fled) {
  for (Creature& member : battle.world.party) {
    if (member.fight.gone || member.fight.place == kNoPlace) continue;
    if (battle.world.tactics.defeat == Defeat::killed) die(battle.world, member, Cause::defeat);
    member.left_behind = fled && !member.alive();
  }
}

}  // namespace respite
