#include "engine/combat/retreat.hpp"

#include "engine/combat/lingering.hpp"
#include "engine/combat/mending.hpp"
#include "engine/combat/movement.hpp"
#include "engine/combat/perform.hpp"
#include "engine/combat/struggle.hpp"
#include "engine/tactics/retreat.hpp"
#include "engine/tactics/services.hpp"

namespace respite {
namespace {

void shoulder(Battle& battle, Creature& runner) {
  const Creature* const chosen = choose_burden(battle, runner);
  if (chosen == nullptr) return;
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
  // Standing took half of its speed, which a burden had halved already.
  const int spent = battle.turn.stood_up ? speed_of(runner) / (burden != nullptr ? 4 : 2) : 0;
  const int feet = std::max(flight.feet - spent, 0);
  fall_back(runner, feet);
  if (burden != nullptr) burden->fight.advanced = runner.fight.advanced;
  ++runner.fight.turns_fled;
  battle.world.tell(
      event::Moved{runner, flight.disengages ? event::Gait::disengages : event::Gait::runs, feet});
}

/// Spends its action on a hold, and its move on leaving if that works. False if it has nothing to get out of.
bool break_free(Battle& battle, Creature& runner) {
  if (!struggle(battle, runner, true)) return false;
  if (can_run(runner)) move_off(battle, runner, {.feet = speed_of(runner)});
  return true;
}

/// Whoever has a friend to take up goes on foot.
void slip_away(Battle& battle, Creature& runner) {
  constexpr int kFeet = 30;
  const Option* const escape = choose_escape(battle, runner);
  if (escape == nullptr || (can_run(runner) && choose_burden(battle, runner) != nullptr)) return;
  battle.turn.bonus_action_used = true;
  perform(battle, runner, *escape);
  if (can_run(runner)) fall_back(runner, kFeet);
}

}  // namespace

bool retreat(Battle& battle, Creature& member) {
  if (member.is_summoned()) return false;
  if (!battle.retreating) {
    const Counsel counsel = judge_the_fight(battle, member);
    if (counsel == Counsel::fight_on) return false;
    if (counsel == Counsel::call_off) {
      battle.world.tell(event::Did{member, event::Deed::calls_off});
      battle.called_off = battle.over = true;
      return true;
    }
    battle.world.tell(event::RetreatCalled{member, odds_against(battle)});
    battle.retreating = true;
    battle.set_apart(true);
  }
  const int pursuit = battle.world.consult(RareSetting::pursuit, &Tactics::pursuit);
  const int turns = member.fight.turns_fled;
  if (!can_run(member) || turns < std::max(pursuit, 1)) slip_away(battle, member);
  if (!can_run(member)) return break_free(battle, member);
  // One who was being carried is on its own feet now.
  for (Creature& ally : battle.world.party)
    if (burden_of(battle, ally) == &member) ally.fight.burden = 0;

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
  if (monster.is_summoned()) return false;
  if (battle.twists_left != 0 && can_run(monster) && means_to_escape(battle, monster)) {
    battle.world.tell(event::Did{monster, event::Deed::escapes});
  } else {
    if (!wavers(battle, monster)) return false;
    battle.world.tell(event::Did{monster, event::Deed::wavers});
    if (saving_throw(battle.world, monster, Ability::wisdom, kMoraleDc,
                     {.conditions = Condition::frightened, .trifling = true}))
      return false;
    battle.world.tell(event::Did{monster, speed_of(monster) > 0 ? event::Deed::flees : event::Deed::yields});
  }
  monster.fight.turns_fled = speed_of(monster) > 0 ? 1 : 0;
  leave(battle, monster);
  return true;
}

void leave_to_the_foes(Battle& battle, bool fled) {
  for (Creature& member : battle.world.party) {
    if (member.fight.gone || member.fight.place == kNoPlace) continue;
    if (battle.world.consult(RareSetting::defeat, &Tactics::defeat) == Defeat::killed)
      die(battle.world, member, Cause::defeat);
    member.left_behind = fled && !member.alive();
  }
}

}  // namespace respite
