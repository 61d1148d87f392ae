#include "engine/combat/fight.hpp"

#include <algorithm>
#include <bit>

#include "engine/combat/battle.hpp"
#include "engine/combat/lingering.hpp"
#include "engine/combat/rationing.hpp"
#include "engine/combat/retreat.hpp"
#include "engine/combat/turn.hpp"
#include "engine/harm/d20.hpp"
#include "engine/harm/rescue.hpp"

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

/// Ties go to the party, then to the order listed.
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

/// A turn's dice depend on nothing but whose turn it is, so two rule sets keep rolling alike after they part.
void give_turn(Battle& battle, Creature& creature, Stream stream, int pass) {
  battle.scene.dice.seek(stream, std::uint64_t{256} * pass + creature.stance.member);
  battle.acting = creature.stance.place;
  take_turn(battle, creature);
}

void play_round(Battle& battle, Stream stream) {
  battle.scene.tell("Round {}.", battle.round);
  for (Creature* creature : battle.order) {
    // The effects of the dead still run out on their turns.
    if (creature->alive() || creature->stance.entangled)
      give_turn(battle, *creature, stream, battle.round + 1);
    if (battle.over) return;
  }
  if (battle.round == 1)
    for (Creature& member : battle.party().members)
      if (member.has(Trait::thiefs_reflexes) && member.up() && !battle.over)
        give_turn(battle, member, stream, 1);
  if (battle.lingering.empty()) return;
  std::erase_if(battle.lingering, [](const Lingering& held) { return held.source == nullptr; });
  // With nobody else left to fight, the party lets a banished foe return.
  const std::vector<Creature*>& foes = battle.sides[1].standing;
  if (battle.obstructed && !foes.empty() &&
      std::ranges::all_of(foes, [](const Creature* foe) { return foe->has(Condition::banished); }))
    cure_effects(battle, *foes.front(), Condition::banished);
}

FightResult play_rounds(Battle& battle, Stream stream) {
  const Tactics& tactics = battle.scene.tactics;
  for (battle.round = 0; !battle.over;) {
    if (battle.round == tactics.round_limit) return FightResult::stalemate;
    if (battle.round > 0 && tactics.retreat != Retreat::never && wants_to_flee(battle))
      return flee(battle) ? FightResult::fled : FightResult::defeated;
    ++battle.round;
    play_round(battle, stream);
  }
  // If a death burst fells the last of both sides, nobody is left to finish the party off.
  return battle.sides[1].standing.empty() ? FightResult::won : FightResult::defeated;
}

void stand_down(Battle& battle) {
  effects_at_fight_end(battle);
  for (Creature& member : battle.scene.party) {
    const bool changed =
        member.stance.entangled || !member.conditions.empty() || member.stance.inspiration != 0;
    member.stance = {};
    if (!changed) continue;
    member.profile = member.true_form;
    member.form_hp = 0;
    member.refresh();
  }
}

void record(Battle& battle, FightResult result) {
  Ledger& ledger = battle.scene.ledger;
  ++ledger.fights;
  ledger.rounds += battle.round;
  ledger.fights_won += result == FightResult::won ? 1 : 0;
  ledger.retreats += result == FightResult::fled ? 1 : 0;
  ledger.stalemates += result == FightResult::stalemate ? 1 : 0;
  constexpr EnumMap<FightResult, std::string_view> kEndings{{"The party wins", "The party gets away",
                                                             "The party is defeated",
                                                             "Neither side can win; the fight stops"}};
  battle.scene.tell("{} in round {}.", kEndings[result], battle.round);
}

}  // namespace

Battlefield::Battlefield(Scene& scene) : battle_(std::make_unique<Battle>(scene)) {}
Battlefield::~Battlefield() = default;

std::span<const Creature> Battlefield::foes() const { return battle_->foes; }

FightResult Battlefield::fight(const Encounter& encounter, Stream stream) {
  Battle& battle = *battle_;
  Scene& scene = battle.scene;

  // 1. Take places.
  battle.over = battle.obstructed = false;
  summon_foes(battle, encounter.foes);
  line_up(battle, 0, scene.party, encounter.surprise == Surprise::party);
  line_up(battle, 1, battle.foes, encounter.surprise == Surprise::foes);
  ration(battle, encounter);
  scene.dice.seek(stream);
  roll_initiative(battle);

  // 2. Fight.
  const FightResult result = play_rounds(battle, stream);
  record(battle, result);

  // 3. See to the fallen.
  if (result == FightResult::defeated)
    for (Creature& member : scene.party) leave_to_the_foes(battle, member);
  const bool anyone_fell = battle.party().has_fallen();
  stand_down(battle);
  scene.dice.seek(stream, 1);
  if (anyone_fell) tend_the_dying(scene);
  return result;
}

}  // namespace respite
