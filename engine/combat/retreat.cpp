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
  constexpr Conditions kFast{Condition::swallowed, Condition::grappled, Condition::petrified, Condition::banished};
  return !member.can_act() && !member.conditions.has_any(kFast);
}

/// Whether running would leave a living friend to the foes.
bool would_abandon_someone(const Side& party) {
  int hands = 0;
  for (const Creature& member : party.members) {
    if (!member.alive()) continue;
    if (!can_run(member) && !can_be_carried(member)) return true;
    hands += can_run(member) ? 1 : -1;
  }
  return hands < 0;
}

bool is_losing(Battle& battle) {
  const Side& party = battle.party();
  const bool early = battle.scene.tactics.retreat == Retreat::early;
  const bool battered = early ? party.has_fallen() || strength_of(party).hp * 2 < static_cast<float>(party.max_hp)
                              : is_battered(party);
  if (!battered && !battle.stymied) return false;
  const float to_win = rounds_to_fell(battle.sides[1]);
  if (std::isinf(to_win)) return true;
  if (!battered || to_win <= 1) return false;
  // Who would run out of hit points first, if it went on like this?
  return to_win > rounds_to_fell(party) * (early ? 0.5F : 1) * (would_abandon_someone(party) ? 2.0F : 1);
}

bool is_carried(const Creature& member) {
  return std::ranges::any_of(allies_of(member).standing, [&](const Creature* ally) {
    return ally->stance.burden == member.stance.member + 1 && can_run(*ally);
  });
}

bool can_revive(const Creature& member) {
  const Playbook& playbook = member.true_form->playbook;
  return member.alive() && (member.pools_left & playbook.reviving_slots) != 0 &&
         (playbook.reviving_components & ~member.pools_left) == 0;
}

/// Takes up a fallen friend: the living first, and the dead if revivify could still save them. Once running,
/// nobody goes back for one.
void shoulder(Battle& battle, Creature& runner) {
  const std::span<Creature> party = battle.party().members;
  const bool for_the_dead = std::ranges::any_of(party, can_revive);
  Creature* chosen = nullptr;
  for (Creature& ally : party) {
    if (ally.stance.gone || !can_be_carried(ally) || is_carried(ally)) continue;
    if (!ally.alive() && !(for_the_dead && ally.stance.place != kNoPlace)) continue;
    if (runner.stance.turns_fled > 0 && ally.stance.advanced > runner.stance.advanced) continue;
    if (chosen == nullptr || (ally.alive() && !chosen->alive())) chosen = &ally;
  }
  if (chosen == nullptr) return;
  runner.stance.burden = static_cast<std::uint8_t>(chosen->stance.member + 1);
  battle.scene.tell("{} takes up {}.", runner, *chosen);
}

Creature* burden_of(const Creature& runner) {
  return runner.stance.burden > 0 ? &allies_of(runner).members[runner.stance.burden - 1] : nullptr;
}

void leave(Battle& battle, Creature& creature) {
  creature.stance.gone = true;
  battle.obstruct();
  update_standing(battle, creature);
  let_go(battle, creature);
}

void get_away(Battle& battle, Creature& runner) {
  battle.scene.tell("{} gets away.", runner);
  if (Creature* const burden = burden_of(runner)) leave(battle, *burden);
  leave(battle, runner);
}

/// Disengages at first. After that it Dashes, whatever it provokes.
void run(Battle& battle, Creature& runner) {
  const bool engaged = is_engaged(battle, runner);
  const bool nimble = runner.has(Trait::nimble) && !battle.turn.bonus_action_used;
  const bool disengages = engaged && (runner.stance.turns_fled == 0 || nimble);
  if (engaged && !disengages) provoke(battle, runner);
  if (!can_run(runner) || battle.over) return;

  Creature* const burden = burden_of(runner);
  const int moves = 2 + (nimble ? 1 : 0) - (disengages ? 1 : 0);
  const int feet = moves * speed_of(runner) / (burden != nullptr ? 2 : 1);
  fall_back(runner, feet);
  if (burden != nullptr) burden->stance.advanced = runner.stance.advanced;
  ++runner.stance.turns_fled;
  battle.scene.tell("{} {} {} feet.", runner, disengages ? "disengages and runs" : "runs", feet);
}

}  // namespace

bool retreat(Battle& battle, Creature& member) {
  if (!battle.retreating) {
    if (battle.scene.tactics.retreat == Retreat::never || !can_run(member) || !is_losing(battle)) return false;
    if (std::isinf(rounds_to_fell(battle.sides[1])) && std::isinf(rounds_to_fell(battle.party()))) {
      battle.called_off = battle.over = true;
      return true;
    }
    battle.retreating = true;
    battle.part();
    battle.scene.tell("{} calls the retreat.", member);
  }
  if (!can_run(member)) return struggle(battle, member, true);

  const int pursuit = battle.scene.tactics.pursuit;
  const int turns = member.stance.turns_fled;
  const bool clear = turns > 0 && (turns >= pursuit || gap_to_nearest(member) > 0);
  if (!clear) raise_with_a_word(battle, member);
  if (const Creature* const burden = burden_of(member); burden == nullptr || (!clear && can_run(*burden))) {
    member.stance.burden = 0;
    shoulder(battle, member);
  }
  if (!clear) run(battle, member);
  if ((clear || pursuit == 0) && can_run(member)) get_away(battle, member);
  return true;
}

bool lose_heart(Battle& battle, Creature& monster) {
  constexpr int kMoraleDc = 10;
  const Side& side = allies_of(monster);
  if (!monster.true_form->morale || !battle.scene.tactics.morale || battle.retreating || !is_battered(side))
    return false;
  const Strength ours = strength_of(side);
  const Strength theirs = strength_of(battle.party());
  if (ours.hp / theirs.damage >= theirs.hp / ours.damage) return false;
  battle.scene.tell("{} wavers.", monster);
  if (saving_throw(battle.scene, monster, Ability::wisdom, kMoraleDc,
                   {.conditions = Condition::frightened, .trifling = true}))
    return false;
  battle.scene.tell("{} {}.", monster, speed_of(monster) > 0 ? "loses heart and flees" : "yields");
  leave(battle, monster);
  return true;
}

void leave_to_the_foes(Battle& battle) {
  for (Creature& member : battle.party().members) {
    if (member.stance.gone || member.stance.place == kNoPlace) continue;
    if (battle.scene.tactics.defeat == Defeat::killed) die(battle.scene, member, Cause::defeat);
    member.left_behind = battle.retreating && !member.alive();
  }
}

}  // namespace respite
