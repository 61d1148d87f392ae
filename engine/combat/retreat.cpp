#include "engine/combat/retreat.hpp"

#include <algorithm>

#include "engine/combat/choice.hpp"
#include "engine/combat/perform.hpp"

namespace respite {
namespace {

bool can_run(const Creature& member) {
  return member.can_act() && !member.conditions.has_any({Condition::swallowed, Condition::dominated});
}

bool can_be_carried(const Creature& member) {
  return !member.conditions.has_any({Condition::swallowed, Condition::petrified});
}

}  // namespace

bool wants_to_flee(Battle& battle) {
  const Side& party = battle.party();
  const bool early = battle.scene.tactics.retreat == Retreat::early;
  const Strength ours = strength_of(party);
  const auto max_hp = static_cast<float>(party.max_hp);
  const bool battered = early ? party.has_fallen() || ours.hp * 2 < max_hp
                              : party.count() * 2 <= party.strength_at_start || ours.hp * 3 < max_hp;
  if (!battered || can_finish_this_round(battle) || std::ranges::none_of(party.members, can_run))
    return false;
  // Who would run out of hit points first, if it went on like this?
  const Strength theirs = strength_of(battle.sides[1]);
  return theirs.hp / ours.damage > ours.hp / theirs.damage * (early ? 0.5F : 1);
}

bool flee(Battle& battle) {
  battle.scene.tell("The party flees.");
  // Only so many can be close enough to strike as the party breaks away.
  constexpr int kPursuersEach = 2;
  Roster pursuers = battle.sides[1].standing;
  pursuers.keep(kPursuersEach * battle.party().count());
  for (Creature* foe : pursuers) {
    battle.turn = {};
    basic_attack(battle, *foe);
  }
  auto free_hands = std::ranges::count_if(battle.party().members, can_run);
  if (free_hands == 0) return false;
  for (Creature& member : battle.party().members) {
    if (!member.alive() || can_run(member)) continue;
    if (can_be_carried(member) && free_hands > 0)
      --free_hands;
    else
      leave_to_the_foes(battle, member);
  }
  return true;
}

void leave_to_the_foes(Battle& battle, Creature& member) {
  if (battle.scene.tactics.defeat == Defeat::killed) die(battle.scene, member, Cause::defeat);
}

}  // namespace respite
