#include "engine/combat/setup.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "engine/combat/keeping.hpp"
#include "engine/combat/lingering.hpp"
#include "engine/combat/movement.hpp"
#include "engine/combat/spending.hpp"
#include "engine/core/renew.hpp"
#include "engine/harm/d20.hpp"
#include "engine/tactics/movement.hpp"

namespace respite {
namespace {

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
  battle.obstructed |= playbook.aloft || creature.has(Trait::redirects);
  battle.second_turns |= creature.has(Trait::thiefs_reflexes);
  battle.has_masters |= !creature.profile->companions.empty();
  if (playbook.has_aura) battle.world.note_aura(creature);
  allies_of(creature).guarded |= playbook.guards_allies;
}

void clear(Side& side) {
  side.attacks = {};
  side.timings = {};
  side.types = {};
  side.guarded = side.hard_to_hurt = side.has_morale = false;
  side.blasted_at = side.strength_at_start = side.max_hp = side.front = side.followers = 0;
  side.standing.resize(0);
  side.listed.resize(0);
}

/// Puts on a side some combatants who come after all that it has.
void line_up(Battle& battle, Side& side, std::span<Creature> newcomers) {
  int listed = side.listed.size();
  int standing = side.count();
  int front = 0;
  int max_hp = 0;
  EnumSet<Timing> timings;
  CreatureTypes types;
  bool hard_to_hurt = false;
  bool has_morale = false;
  for (Creature& member : newcomers) {
    const Profile& profile = *member.profile;
    const bool stands = member.up() && !member.has(Condition::petrified);
    member.fight.side = &side;
    member.fight.standing = stands;
    side.listed.put(listed++, &member);
    if (!stands) {
      if (!member.alive()) member.fight.place = kNoPlace;
      if (profile.playbook.has_aura) battle.world.note_aura(member);
      continue;
    }
    side.standing.put(standing++, &member);
    timings |= profile.playbook.timings;
    types |= profile.type;
    hard_to_hurt |= !(profile.immunities | profile.absorbs).empty() || profile.has(Trait::spell_immunity);
    has_morale |= profile.morale;
    front += in_front(member) ? 1 : 0;
    max_hp += member.max_hp;
    if (profile.playbook.needs_setup) prepare_to_fight(battle, member);
  }
  // The party does not count monsters among its losses.
  const bool follow = &side == &battle.party() && !newcomers.empty() && !newcomers.front().is_character();
  (follow ? side.followers : side.strength_at_start) += standing - side.count();
  side.listed.resize(listed);
  side.standing.resize(standing);
  if (standing > 0) side.opponents->first_foe = side.standing.front();
  side.max_hp += follow ? 0 : max_hp;
  side.front += front;
  side.timings |= timings;
  side.types |= types;
  side.hard_to_hurt |= hard_to_hurt;
  side.has_morale |= has_morale;
}

void bring_on(Battle& battle, std::span<const FoeGroup> groups, Allegiance allegiance) {
  Combatants& combatants = battle.world.combatants;
  const std::size_t first = combatants.all().size();
  for (const FoeGroup& group : groups)
    for (int number = 1; number <= group.count && !combatants.full(); ++number)
      combatants.add(*group.monster, allegiance).fight.number =
          static_cast<std::uint8_t>(group.count > 1 ? number : 0);
  line_up(battle, battle.sides[index_of(allegiance)], combatants.all().subspan(first));
}

/// Numbers it after the others of its name.
void tell_apart(World& world, Creature& newcomer) {
  for (Creature& other : world.monsters()) {
    if (&other == &newcomer || other.true_form != newcomer.true_form) continue;
    if (other.fight.number == 0) other.fight.number = 1;
    newcomer.fight.number =
        static_cast<std::uint8_t>(std::max<int>(newcomer.fight.number, other.fight.number + 1));
  }
}

/// Higher goes first, and no two are equal.
int roll_for_place(World& world, const Creature& creature, int rolled_before) {
  Edge edge{.advantage = creature.has(Trait::alert)};
  if (world.play.conditions_sway_initiative) {
    edge.advantage |= creature.has(Condition::invisible);
    edge.disadvantage = creature.fight.caught_unawares || !creature.can_act();
  }
  const int total = ability_check(world.dice, creature, creature.profile->initiative, edge);
  world.tell(event::InitiativeRolled{creature, total});
  return total * 256 - rolled_before;
}

void enter_the_order(Battle& battle, Creature& newcomer) {
  const int count = battle.order.size();
  const int own = battle.initiatives[count] = roll_for_place(battle.world, newcomer, count);
  const auto place = static_cast<int>(std::ranges::count_if(std::span(battle.initiatives).first(count),
                                                            [&](int other) { return other > own; }));
  battle.order.insert(place, &newcomer);
  for (int each = place; each <= count; ++each)
    battle.order[each]->fight.place = static_cast<std::uint8_t>(each);
  if (battle.round == 0) return;
  if (place <= battle.acting) ++battle.acting;
  for (Side& side : battle.sides)
    if (side.blasted_at > 0 && place <= side.blasted_at % kNoPlace) ++side.blasted_at;
}

void surprise(const RulesOfPlay& play, Side& side) {
  for (Creature* member : side.standing) {
    member->fight.caught_unawares = true;
    member->fight.surprised = play.surprise_costs_a_turn && !member->has(Trait::alert);
    member->refresh();
  }
}

/// Level with the hindmost who stand, or else with the hindmost who fell.
std::int16_t rear_of(const Side& side) {
  std::int16_t rear = INT16_MAX;
  for (const Creature* each : side.standing.empty() ? side.listed : side.standing)
    rear = std::min(rear, each->fight.advanced);
  return rear;
}

void take_up_plot(Battle& battle, const Encounter& encounter) {
  battle.achieved = battle.failed = false;
  battle.rounds_ended = 0;
  battle.twists_left = 0;
  battle.encounter.plot = nullptr;
  if (encounter.plot == nullptr) return;
  battle.encounter = encounter;
  for (std::size_t each = 0; each < encounter.plot->twists.size(); ++each)
    battle.twists_left |= encounter.twists & TwistMask{1} << each;
  if (!encounter.plot->go_for.empty()) battle.world.tell(event::FoesMarked{encounter.plot->go_for});
}

}  // namespace

void take_places(Battle& battle, const Encounter& encounter) {
  battle.obstructed = battle.second_turns = battle.has_masters = false;
  battle.minute = encounter.minute;
  battle.help_called = battle.apart = battle.stymied = battle.retreating = battle.called_off = false;
  auto& [party, foes] = battle.sides;
  clear(party);
  clear(foes);
  battle.order.resize(0);

  battle.world.combatants.keep(battle.world.party.size());
  line_up(battle, party, battle.world.party);
  bring_on(battle, encounter.foes, Allegiance::foes);
  if (!encounter.allies.empty()) {
    battle.world.tell(event::Arrived{encounter.allies, Allegiance::party});
    bring_on(battle, encounter.allies, Allegiance::party);
  }
  take_up_plot(battle, encounter);
  battle.over = party.standing.empty() || foes.standing.empty();
  if (battle.has_masters || !battle.world.kept_up.empty()) take_up_again(battle);
  if (encounter.surprise != Surprise::nobody)
    surprise(battle.world.play, encounter.surprise == Surprise::party ? party : foes);
  set_distance(battle, encounter.distance);
  ration(battle, encounter);
  battle.derive_special_rules();
}

Creature* join(Battle& battle, const Profile& monster, Allegiance allegiance) {
  World& world = battle.world;
  if (battle.over || world.combatants.full()) return nullptr;
  Side& side = battle.sides[index_of(allegiance)];
  Creature& newcomer = world.combatants.add(Creature(monster), allegiance);
  tell_apart(world, newcomer);
  newcomer.fight.advanced = rear_of(side);
  line_up(battle, side, {&newcomer, 1});
  battle.derive_special_rules();
  if (battle.stride > 0) battle.stride = stride_to_keep(battle);
  if (!battle.order.empty()) enter_the_order(battle, newcomer);
  if (!monster.companions.empty()) call_companions(battle, newcomer);
  return &newcomer;
}

void roll_initiative(Battle& battle) {
  constexpr int kBlock = kInitiativeBlock;
  std::array<Creature*, kMaxCombatants> rolled;
  auto& keys = battle.initiatives;
  int count = 0;
  for (const Side& side : battle.sides) {
    for (Creature& member : side.members()) {
      if (!member.alive()) continue;
      keys[count] = roll_for_place(battle.world, member, count);
      rolled[count++] = &member;
    }
  }
  // Counting who is ahead, a block at a time, vectorises and has no branch to mispredict; sorting is slower.

  std::fill_n(keys.begin() + count, kBlock, 0);
  battle.order.resize(count);
  for (int first = 0; first < count; first += kBlock) {
    std::array<int, kBlock> ahead{};
    for (int other = 0; other < count; ++other)
#pragma GCC unroll 1
      for (int lane = 0; lane < kBlock; ++lane) ahead[lane] += keys[other] > keys[first + lane] ? 1 : 0;
    for (int each = first; each < std::min(first + kBlock, count); ++each) {
      battle.order.put(ahead[each - first], rolled[each]);
      rolled[each]->fight.place = static_cast<std::uint8_t>(ahead[each - first]);
    }
  }
}

void stand_down(Battle& battle) {
  keep_for_later(battle);
  effects_at_fight_end(battle);
  battle.world.aftershocks.clear();
  battle.world.bearers_in_fight = {};
  for (Creature& member : battle.world.party) {
    const bool changed = member.fight.entangled() || member.fight.prone || member.fight.surprised ||
                         member.fight.dodging || member.fight.inspiration != 0;
    const std::uint8_t number = member.fight.number;
    renew(member.fight).number = number;
    if (!changed) continue;
    member.profile = member.true_form;
    member.form_hp = 0;
    member.refresh();
  }
}

}  // namespace respite
