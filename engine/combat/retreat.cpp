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
  int alive = 0;
  int max_hp = 0;
  for (const Creature& member : party.members) {
    alive += member.alive() ? 1 : 0;
    max_hp += member.alive() ? member.max_hp : 0;
  }
  const bool early = battle.scene.tactics.retreat == Retreat::early;
  const Strength ours = strength_of(party);
  const int down = alive - party.count();
  const bool battered = early ? down > 0 || ours.hp * 2 < static_cast<float>(max_hp)
                              : down * 2 >= alive || ours.hp * 3 < static_cast<float>(max_hp);
  if (!battered || std::ranges::none_of(party.members, can_run)) return false;
  // Who would run out of hit points first, if it went on like this?
  const Strength theirs = strength_of(battle.sides[1]);
  return theirs.hp / ours.damage > ours.hp / theirs.damage * (early ? 0.5F : 1);
}

bool flee(Battle& battle) {
  battle.scene.tell("The party flees.");
  for (Creature& foe : battle.foes) {
    battle.turn = {};
    basic_attack(battle, foe);
  }
  auto free_hands = std::ranges::count_if(battle.party().members, can_run);
  if (free_hands == 0) return false;
  for (Creature& member : battle.party().members)
    if (member.alive() && !can_run(member) && !(can_be_carried(member) && free_hands-- > 0))
      leave_to_the_foes(battle, member);
  return true;
}

void leave_to_the_foes(Battle& battle, Creature& member) {
  if (battle.scene.tactics.defeat == Defeat::killed) die(battle.scene, member, Cause::defeat);
}

}  // namespace respite
