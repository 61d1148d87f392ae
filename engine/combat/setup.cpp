#include "engine/combat/setup.hpp"

#include <bit>

#include "engine/combat/lingering.hpp"
#include "engine/combat/movement.hpp"
#include "engine/combat/rationing.hpp"
#include "engine/harm/d20.hpp"

namespace respite {
namespace {

void summon_foes(Battle& battle, std::span<const FoeGroup> groups) {
  battle.foes.clear();
  for (const FoeGroup& group : groups) {
    for (int number = 1; number <= group.count; ++number) {
      battle.foes.push_back(*group.monster);
      battle.foes.back().fight.number = static_cast<std::uint8_t>(group.count > 1 ? number : 0);
    }
  }
}

void refill_for_the_fight(Creature& creature) {
  const Profile& profile = *creature.profile;
  creature.fight.legendary_actions = static_cast<std::uint8_t>(creature.amount(Trait::legendary_actions));
  for (PoolMask left = profile.playbook.fight_pools; left != 0; left &= left - 1) {
    const auto id = static_cast<PoolId>(std::countr_zero(left));
    const Pool& pool = profile.pools[id];
    if (pool.at_initiative == 0)
      creature.set_uses(id, pool.uses);
    else if (creature.uses[id] == 0)
      creature.set_uses(id, std::min(pool.at_initiative, pool.uses));
  }
}

void prepare_to_fight(Battle& battle, Creature& creature) {
  const Playbook& playbook = creature.profile->playbook;
  refill_for_the_fight(creature);
  if (playbook.aloft) battle.obstruct();
  battle.second_turns |= creature.has(Trait::thiefs_reflexes);
  if (playbook.has_aura && !in_party(creature)) battle.world.foes_with_auras = battle.foes;
  if (!playbook.guards_allies) return;
  allies_of(creature).guarded = true;
  foes_of(creature).special_rules |= SpecialRule::attack_roll;
}

void line_up(Battle& battle, int which, std::span<Creature> members) {
  Side& side = battle.sides[which];
  side.guarded = false;
  auto index = static_cast<std::uint8_t>(which == 0 ? 0 : battle.world.party.size());
  int standing = 0;
  int front = 0;
  int max_hp = 0;
  EnumSet<Timing> timings;
  CreatureTypes types;
  bool hard_to_hurt = false;
  bool has_morale = false;
  for (Creature& member : members) {
    const Profile& profile = *member.profile;
    const bool stands = member.up() && !member.has(Condition::petrified);
    member.fight.side = &side;
    member.fight.member = index++;
    member.fight.standing = stands;
    if (!member.alive()) member.fight.place = kNoPlace;
    if (!stands) continue;
    side.standing[standing++] = &member;
    timings |= profile.playbook.timings;
    types |= profile.type;
    hard_to_hurt |= !(profile.immunities | profile.absorbs).empty() || profile.has(Trait::spell_immunity);
    has_morale |= profile.morale;
    front += in_front(member) ? 1 : 0;
    max_hp += member.max_hp;
    if (profile.playbook.needs_setup) prepare_to_fight(battle, member);
  }
  side.members = members;
  side.attacks = {};
  side.standing.resize(standing);
  side.strength_at_start = standing;
  side.max_hp = max_hp;
  side.timings = timings;
  side.types = types;
  side.hard_to_hurt = hard_to_hurt;
  side.blasted_at = 0;
  if (hard_to_hurt) side.opponents->special_rules |= SpecialRule::choice;
  if (has_morale) side.special_rules |= SpecialRule::manoeuvre;
  if (timings.has(Timing::aura)) side.opponents->special_rules |= SpecialRule::upkeep;
  side.front = front;
  battle.over |= standing == 0;
}

void surprise(Side& side) {
  for (Creature* member : side.standing) {
    member->fight.surprised = !member->has(Trait::alert);
    member->refresh();
  }
}

}  // namespace

void heed_tactics(Battle& battle) {
  const Tactics& tactics = battle.world.tactics;
  auto& [party, foes] = battle.sides;
  if (tactics.party_targets != Targeting::first) party.special_rules |= SpecialRule::targeting;
  if (tactics.retreat != Retreat::never) party.special_rules |= SpecialRule::manoeuvre;
  if (tactics.monster_targets != Targeting::first || tactics.strike_fallen > 0)
    foes.special_rules |= SpecialRule::targeting;
  if (battle.world.listener != nullptr)
    for (Side& side : battle.sides) side.special_rules |= {SpecialRule::attack_roll, SpecialRule::landing};
}

void take_places(Battle& battle, const Encounter& encounter) {
  battle.over = battle.obstructed = battle.second_turns = false;
  battle.apart = battle.stymied = battle.retreating = battle.called_off = false;
  battle.sides[0].special_rules = battle.sides[1].special_rules = {};
  heed_tactics(battle);
  summon_foes(battle, encounter.foes);
  auto& [party, foes] = battle.sides;
  line_up(battle, 0, battle.world.party);
  line_up(battle, 1, battle.foes);
  if (foes.timings.has(Timing::legendary)) party.special_rules |= SpecialRule::legendary;
  if (encounter.surprise != Surprise::nobody) surprise(encounter.surprise == Surprise::party ? party : foes);
  set_distance(battle, encounter.distance);
  ration(battle, encounter);
}

void roll_initiative(Battle& battle) {
  constexpr int kBlock = 8;
  CreatureList rolled;
  std::array<int, kMaxCombatants + kBlock> keys;
  for (const Side& side : battle.sides) {
    for (Creature& member : side.members) {
      if (!member.alive()) continue;
      const int total =
          ability_check(battle.world.dice, member, member.profile->initiative, member.has(Trait::alert));
      battle.world.tell(event::InitiativeRolled{member, total});
      keys[rolled.size()] = total * 256 - rolled.size();
      rolled.add(&member);
    }
  }
  // Counting who is ahead, a block at a time, vectorises and has no branch to mispredict; sorting is slower.
  const int count = rolled.size();
  std::fill_n(keys.begin() + count, kBlock, 0);
  battle.order.resize(count);
  for (int first = 0; first < count; first += kBlock) {
    std::array<int, kBlock> ahead{};
    for (int other = 0; other < count; ++other)
#pragma GCC unroll 1
      for (int lane = 0; lane < kBlock; ++lane) ahead[lane] += keys[other] > keys[first + lane] ? 1 : 0;
    for (int each = first; each < std::min(first + kBlock, count); ++each) {
      battle.order[ahead[each - first]] = rolled[each];
      rolled[each]->fight.place = static_cast<std::uint8_t>(ahead[each - first]);
    }
  }
}

void stand_down(Battle& battle) {
  effects_at_fight_end(battle);
  battle.world.aftershocks.clear();
  battle.world.foes_with_auras = {};
  for (Creature& member : battle.world.party) {
    const bool changed = member.fight.entangled || member.fight.prone || member.fight.surprised ||
                         member.fight.dodging || member.fight.inspiration != 0;
    member.fight = {.number = member.fight.number};
    if (!changed) continue;
    member.profile = member.true_form;
    member.form_hp = 0;
    member.refresh();
  }
}

}  // namespace respite
