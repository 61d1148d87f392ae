#include "engine/combat/spending.hpp"
#include "sim/story/story.hpp"
#include "tests/support/arena.hpp"
#include "tests/support/plain_creatures.hpp"

namespace respite {
namespace {

std::shared_ptr<const Profile> fighter(int hp = 50) { return prepare(fighter_of(hp)); }

/// A fighter with four first-level slots and one spell.
std::shared_ptr<const Profile> caster_of(Action spell, int hp = 50) {
  Profile profile = fighter_of(hp);
  profile.level = 5;
  profile.pools[1].uses = 4;
  spell.costs = {{1, 1}};
  spell.spell_level = 1;
  profile.actions.push_back(spell);
  return prepare(profile);
}

std::shared_ptr<const Profile> healer() {
  Action word = effect_action("Healing word", Aim::ally, 1, {.healing = {1, 4, 5}});
  word.timing = Timing::bonus_action;
  return caster_of(word);
}

TEST_CASE("ties in initiative go to the party, then to the order listed") {
  Arena arena({fighter(), fighter()}, {fighter(), fighter()});
  const ScriptedDice script(arena.world.dice, {7, 12, 12, 12});
  roll_initiative(arena.battle);
  CHECK(std::ranges::equal(arena.battle.order,
                           std::array{&arena.member(1), &arena.foe(0), &arena.foe(1), &arena.member(0)}));
}

TEST_CASE("the party goes for a healer before a frailer foe, until it has nothing left to cast") {
  Arena arena({fighter()}, {fighter(20), healer()});
  arena.world.tactics.party_targets = Targeting::deadliest;
  arena.turn(arena.member(), {10, 4});
  CHECK(arena.foe(1).hp == 43);
  arena.foe(1).set_uses(1, 0);
  arena.turn(arena.member(), {10, 4});
  CHECK(arena.foe(0).hp == 13);
}

TEST_CASE("two sides that cannot finish each other stop at the round limit") {
  const auto harmless = prepare({.hp = 5, .actions = {attack_action(5, {1, 4, -8})}});
  Arena arena({harmless}, {harmless});
  CHECK(Battlefield(arena.world).fight(arena.encounter(), {}) == FightResult::stalemate);
  CHECK(arena.world.ledger.stalemates == 1);
  CHECK(arena.world.ledger.rounds == arena.world.tactics.round_limit);
}

TEST_CASE("the defeated are killed or left for dead") {
  const Defeat defeat = GENERATE(Defeat::killed, Defeat::left_for_dead);
  Arena arena({fighter(5)}, {fighter()});
  arena.world.tactics.defeat = defeat;
  Dice::Script script{1, 20, 15, 2, 10, 10, 10};
  arena.world.dice.follow(&script);
  CHECK(Battlefield(arena.world).fight(arena.encounter(), {}) == FightResult::defeated);
  CHECK(arena.member().life == (defeat == Defeat::killed ? Life::dead : Life::stable));
}

TEST_CASE("the surprised lose their first turn") {
  Arena arena({fighter(5)}, {fighter(4)});
  arena.world.tactics.retreat = Retreat::never;
  Encounter ambush = arena.encounter();
  ambush.surprise = Surprise::party;
  const ScriptedDice script(arena.world.dice, {20, 1, 2, 15, 1});
  CHECK(Battlefield(arena.world).fight(ambush, {}) == FightResult::won);
  CHECK(arena.world.ledger.rounds == 2);
}

TEST_CASE("melee goes for the weakest of the front rank, and a bow for the weakest of all") {
  const Reach reach = GENERATE(Reach::melee, Reach::ranged);
  Profile attacker = fighter_of(50);
  attacker.actions[0].strikes[0].reach = reach;
  Profile archer = fighter_of(10);
  archer.rank = Rank::back;
  Arena arena({prepare(attacker)}, {fighter(40), prepare(archer), fighter(30)});
  arena.world.tactics.party_targets = Targeting::weakest;
  arena.turn(arena.member(), {15, 1});
  CHECK(arena.foe(reach == Reach::melee ? 2 : 1).missing_hp() == 4);
}

TEST_CASE("a flier with a ranged attack is out of melee reach") {
  Profile flier = fighter_of(50);
  flier.traits = Trait::flying;
  flier.actions[0].strikes[0].reach = Reach::ranged;
  Arena arena({fighter()}, {prepare(flier)});
  arena.turn(arena.member(), {});
  CHECK(arena.battle.party().attacks.rolls == 0);
}

TEST_CASE("a monster throws its lesser weapon only at a foe that it cannot reach") {
  const bool flies = GENERATE(false, true);
  Profile archer = fighter_of(50);
  if (flies) archer.traits = Trait::flying;
  archer.actions[0].strikes[0].reach = Reach::ranged;
  Profile brute = fighter_of(50);
  brute.actions.push_back(attack_action(5, {1, 4, 0}));
  brute.actions[1].strikes[0].reach = Reach::ranged;
  Arena arena({prepare(archer)}, {prepare(brute)});
  arena.turn(arena.foe(), {15, 2});
  CHECK(arena.member().missing_hp() == (flies ? 2 : 5));
}

TEST_CASE("a healer raises the fallen with a bonus action and still attacks") {
  Arena arena({fighter(), healer()}, {fighter()});
  deal(arena.battle, arena.foe(), arena.member(), {.amount = 50});
  arena.turn(arena.member(1), {3, 15, 1});
  CHECK(arena.member().hp == 8);
  CHECK(arena.member(1).uses[1] == 3);
  CHECK(arena.foe().hp == 46);
}

TEST_CASE("healing comes before the drop only where dropping scars and the party adapts") {
  const bool scars = GENERATE(false, true);
  const bool adapt = GENERATE(false, true);
  Arena arena({fighter(), healer()}, {fighter()}, scars ? scarring_rules() : HarmRules{});
  arena.world.tactics.adapt = adapt;
  arena.member().hp = 3;
  if (scars && adapt)
    arena.turn(arena.member(1), {4, 2});
  else
    arena.turn(arena.member(1), {2});
  CHECK(arena.member().hp == (scars && adapt ? 12 : 3));
}

TEST_CASE("nobody casts a boon that the party has already") {
  const Action bless =
      effect_action("Bless", Aim::ally, 3, {.conditions = {Condition::blessed, Condition::invisible}});
  Arena arena({caster_of(bless), caster_of(bless), fighter()}, {fighter(500)});
  arena.turn(arena.member(0), {});
  arena.turn(arena.member(1), {2, 2, 1});
  CHECK(arena.member(0).uses[1] == 3);
  CHECK(arena.member(1).uses[1] == 4);
}

TEST_CASE("first aid takes a turn once the next save could kill") {
  Arena arena({fighter(), fighter(), fighter()}, {fighter()});
  deal(arena.battle, arena.foe(), arena.member(), {.amount = 50});
  arena.turn(arena.member(1), {10, 1});
  arena.turn(arena.member(), {5});
  arena.turn(arena.member(1), {10});
  CHECK(arena.member().life == Life::stable);
  CHECK(arena.foe().hp == 46);
}

TEST_CASE("slots are shared among the fights until the long rest") {
  const auto [rationing, cast] =
      GENERATE(table<Rationing, int>({{Rationing::none, 4}, {Rationing::even, 2}, {Rationing::sparing, 1}}));
  Arena arena({caster_of(effect_action("Bolt", Aim::foe, 1, {.damage = {{{.bonus = 10}}}}), 150)},
              {fighter(100)});
  arena.world.tactics.rationing = rationing;
  // At 8.3 damage a round against 7.5, felling 100 hp costs 90 of 150: twice a medium fight's 30%. With two
  // more to come, it gets half.
  ration(arena.battle, {.fights_until_long_rest = 3});
  for (int turn = 0; turn < 4; ++turn) take_turn(arena.battle, arena.member());
  CHECK(4 - arena.member().uses[1] == cast);
}

TEST_CASE("a healing surge spends dice with an action, once") {
  Profile profile = fighter_of(50);
  profile.hit_dice.counts[3] = 4;
  Arena arena({prepare(profile)}, {fighter()}, {.surge_dice = 2});
  arena.world.tactics.retreat = Retreat::never;
  arena.member().hp = 5;
  arena.turn(arena.member(), {4, 6});
  arena.turn(arena.member(), {2});
  CHECK(arena.member().hp == 15);
}

TEST_CASE("telling a fight does not change it") {
  for (int trial = 0; trial < 200; ++trial) {
    Arena told({fighter(20), healer()}, {fighter(), fighter()}, scarring_rules());
    Arena silent({fighter(20), healer()}, {fighter(), fighter()}, scarring_rules());
    story::Story story;
    told.world.listener = &story;
    for (Arena* arena : {&told, &silent})
      Battlefield(arena->world).fight(arena->encounter(), Stream(1, trial));
    REQUIRE(told.world.ledger.attacks[1].damage == silent.world.ledger.attacks[1].damage);
    REQUIRE(told.member().max_hp == silent.member().max_hp);
    REQUIRE_FALSE(story.lines.empty());
  }
}

}  // namespace
}  // namespace respite
