#include "engine/combat/muster.hpp"

#include <bit>

#include "engine/combat/lingering.hpp"
#include "engine/combat/rationing.hpp"
#include "engine/harm/d20.hpp"

namespace respite {
namespace {

constexpr int kMaxCombatants = kMaxPartySize + kMaxFoes;
static_assert(kMaxCombatants <= 256, "a combatant's index is one byte");

void summon_foes(Battle& battle, std::span<const FoeGroup> groups) {
  battle.foes.clear();
  for (const FoeGroup& group : groups) {
    for (int number = 1; number <= group.count; ++number) {
      battle.foes.push_back(*group.monster);
      battle.foes.back().stance.number = static_cast<std::uint8_t>(group.count > 1 ? number : 0);
    }
  }
}

void refill_for_the_fight(Creature& creature) {
  const Profile& profile = *creature.profile;
  for (PoolMask left = profile.playbook.fight_pools; left != 0; left &= left - 1) {
    const auto id = static_cast<PoolId>(std::countr_zero(left));
    const Pool& pool = profile.pools[id];
    if (pool.at_initiative == 0)
      creature.set_uses(id, pool.uses);
    else if (creature.uses[id] == 0)
      creature.set_uses(id, std::min(pool.at_initiative, pool.uses));
  }
}

void line_up(Battle& battle, int which, std::span<Creature> members, bool surprised) {
  Side& side = battle.sides[which];
  side.members = members;
  side.standing.clear();
  side.timings = {};
  side.front = 0;
  auto index = static_cast<std::uint8_t>(which == 0 ? 0 : battle.scene.party.size());
  for (Creature& member : members) {
    const Playbook& playbook = member.profile->playbook;
    member.stance.side = static_cast<std::uint8_t>(which);
    member.stance.member = index++;
    member.stance.standing = member.up() && !member.has(Condition::petrified);
    member.stance.legendary_actions = static_cast<std::uint8_t>(member.amount(Trait::legendary_actions));
    if (!member.stance.standing) continue;
    side.standing.push_back(&member);
    side.timings |= playbook.timings;
    side.front += in_front(member) ? 1 : 0;
    battle.obstructed |= playbook.aloft;
    refill_for_the_fight(member);
    if (!surprised || member.has(Trait::alert)) continue;
    member.stance.surprised = true;
    member.refresh();
  }
  battle.over |= side.standing.empty();
}

}  // namespace

void take_places(Battle& battle, const Encounter& encounter) {
  battle.over = battle.obstructed = false;
  summon_foes(battle, encounter.foes);
  line_up(battle, 0, battle.scene.party, encounter.surprise == Surprise::party);
  line_up(battle, 1, battle.foes, encounter.surprise == Surprise::foes);
  ration(battle, encounter);
}

void roll_initiative(Battle& battle) {
  std::array<Creature*, kMaxCombatants> rolled;
  std::array<int, kMaxCombatants> keys;
  int count = 0;
  for (const Side& side : battle.sides) {
    for (Creature& member : side.members) {
      if (!member.alive()) continue;
      const int total =
          ability_check(battle.scene.dice, member, member.profile->initiative, member.has(Trait::alert));
      if (battle.scene.story != nullptr) battle.scene.tell("{} rolls {} for initiative.", member, int{total});
      keys[count] = total * 256 - count;
      rolled[count++] = &member;
    }
  }
  // Counting who is ahead has no branch to mispredict, which beats sorting at the sizes that fights have.
  battle.order.resize(count);
  for (int each = 0; each < count; ++each) {
    int ahead = 0;
    for (int other = 0; other < count; ++other) ahead += keys[other] > keys[each] ? 1 : 0;
    battle.order[ahead] = rolled[each];
    rolled[each]->stance.place = static_cast<std::uint8_t>(ahead);
  }
}

void stand_down(Battle& battle) {
  effects_at_fight_end(battle);
  for (Creature& member : battle.scene.party) {
    const bool changed =
        member.stance.entangled || !member.conditions.empty() || member.stance.inspiration != 0;
    member.stance = {.number = member.stance.number};
    if (!changed) continue;
    member.profile = member.true_form;
    member.form_hp = 0;
    member.refresh();
  }
}

}  // namespace respite
