// Monsters' features with scripted dice. The values are worked out from the SRD's stat blocks, against heroes
// of 40 hp, AC 15 and no modifiers.
#include "engine/combat/lingering.hpp"
#include "engine/harm/healing.hpp"
#include "sim/input/text.hpp"
#include "tests/sim/content/reading.hpp"
#include "tests/support/arena.hpp"

namespace respite::content {
namespace {

/// Its attack hits on any face but 1, and rolls no dice for damage.
std::shared_ptr<const Profile> hero(const std::string& damage = "5 slashing") {
  return creature_with("attacks = [{ to_hit = 30, damage = '" + damage + "' }]").profile;
}

void surprise(Creature& creature) {
  creature.fight.surprised = true;
  creature.refresh();
}

TEST_CASE("a hell hound breathes on two, and again only after a 5 or 6") {
  Arena arena({hero(), hero(), hero()}, {monster("hell hound")});
  // DC 12: the first fails and takes 6d6 = 21, the second saves and takes 10.
  arena.turn(arena.foe(), {11, 1, 2, 3, 4, 5, 6, 12});
  CHECK(arena.member(0).hp == 19);
  CHECK(arena.member(1).hp == 30);
  CHECK(arena.member(2).hp == 40);

  arena.turn(arena.foe(), {4, 2});  // No recharge, and a bite that misses.
  arena.turn(arena.foe(), {5, 20, 1, 1, 1, 1, 1, 1, 20});
  CHECK(arena.member(0).hp == 16);
}

TEST_CASE("a wight's life drain lowers the maximum by the damage, unless the target saves") {
  Arena arena({hero()}, {monster("wight")});
  arena.use(arena.foe(), "Life drain", {11, 4, 13});
  CHECK(arena.member().hp == 34);
  CHECK(arena.member().max_hp == 40);
  arena.use(arena.foe(), "Life drain", {11, 5, 12});
  CHECK(arena.member().hp == 27);
  CHECK(arena.member().max_hp == 33);
  CHECK(arena.member().drained == 7);
}

TEST_CASE("a clay golem's slam lowers the maximum with no end of its own") {
  Arena arena({hero()}, {monster("clay golem")});
  arena.use(arena.foe(), "Slam", {7, 3, 4, 14});
  CHECK(arena.member().max_hp == 28);
  CHECK(arena.member().scars == 12);
}

TEST_CASE("a vampire spawn seizes, bites, and feeds on the necrotic damage only") {
  Arena arena({hero()}, {monster("vampire spawn")});
  arena.foe().hp = 50;
  arena.use(arena.foe(), "Seize and bite", {9, 9, 2, 3, 4});
  CHECK(arena.member().has(Condition::grappled));
  CHECK(arena.member().hp == 40 - 5 - 7);
  CHECK(arena.member().max_hp == 33);
  CHECK(arena.foe().hp == 57);
}

TEST_CASE("a shadow drains Strength, and kills at 0") {
  Arena arena({hero(), hero()}, {monster("shadow")});
  arena.use(arena.foe(), "Strength drain", {11, 1, 1, 4});
  arena.use(arena.foe(), "Strength drain", {11, 1, 1, 4});
  CHECK(arena.member().score(Ability::strength) == 2);
  arena.use(arena.foe(), "Strength drain", {11, 1, 1, 2});
  CHECK(arena.member().cause == Cause::drained);
}

TEST_CASE("a troll regenerates even from 0 hp") {
  Arena arena({hero("84 slashing")}, {monster("troll"), monster("troll")});
  Creature& troll = arena.foe();
  arena.use(arena.member(0), "Attack", {10});
  CHECK(troll.alive());
  arena.turn(troll, {1, 1, 1});  // It stands up, and misses three times.
  CHECK(troll.hp == 10);
}

TEST_CASE("a troll that starts its turn burnt and at 0 hp dies") {
  Arena arena({hero("84 fire")}, {monster("troll"), monster("troll")});
  arena.use(arena.member(), "Attack", {10});
  arena.turn(arena.foe(), {});
  CHECK_FALSE(arena.foe().alive());
}

TEST_CASE("a zombie stays up on a save of 5 plus the damage, but not against radiance or a critical hit") {
  const auto survives = [](const std::string& damage, Arena::Faces faces) {
    Arena arena({hero(damage)}, {monster("zombie")});
    arena.foe().hp = 3;
    arena.use(arena.member(), "Attack", faces);
    return arena.foe().hp == 1;
  };
  CHECK(survives("6 slashing", {10, 8}));  // 8 + 3 against DC 11.
  CHECK_FALSE(survives("6 slashing", {10, 7}));
  CHECK_FALSE(survives("6 radiant", {10}));
  CHECK_FALSE(survives("6 slashing", {20}));
}

TEST_CASE("a ghoul paralyses, hits on the paralysed are critical, and a later save ends it") {
  Arena arena({hero()}, {monster("ghoul")});
  arena.turn(arena.foe(), {11, 1, 1, 9});
  CHECK(arena.member().has(Condition::paralyzed));
  arena.use(arena.foe(), "Bite", {2, 13, 1, 1, 1, 1});
  CHECK(arena.member().hp == 40 - 4 - 6);
  arena.turn(arena.member(), {9});
  CHECK(arena.member().has(Condition::paralyzed));
  arena.turn(arena.member(), {10});
  CHECK(arena.member().can_act());
}

TEST_CASE("a basilisk petrifies for good on the second failed save") {
  Arena arena({hero(), hero(), hero()}, {monster("basilisk")});
  // Two are too surprised to look away, and the third averts its eyes.
  for (const int member : {0, 1}) surprise(arena.member(member));
  arena.turn(arena.member(0), {11, 11});
  arena.turn(arena.member(1), {11, 12});
  arena.turn(arena.member(2), {1, 20});
  CHECK(arena.foe().hp == 52);
  effects_at_fight_end(arena.battle);
  for (Creature& member : arena.world.party) {
    member.fight = {};
    member.pass_time(100'000);
  }
  CHECK(arena.member(0).conditions == Condition::petrified);
  CHECK(arena.member(1).conditions.empty());
}

TEST_CASE("a medusa petrifies at once on a failure by 5") {
  const auto after_saving = [](int face) {
    Arena arena({hero(), hero()}, {monster("medusa")});
    surprise(arena.member());
    arena.use(arena.foe(), "Petrifying gaze", {face});
    return arena.member().conditions - Condition::surprised;
  };
  CHECK(after_saving(9) == Condition::petrified);
  CHECK(after_saving(10) == Condition::restrained);
}

TEST_CASE("a giant toad swallows what it holds, digests it, and gives it up when it dies") {
  Arena arena({hero("39 slashing"), hero()}, {monster("giant toad"), monster("rat")});
  Creature& meal = arena.member();
  arena.turn(arena.foe(), {11, 1, 1});
  CHECK(meal.has(Condition::restrained));
  arena.turn(arena.foe(), {2, 11, 1, 1});
  CHECK(meal.has(Condition::swallowed));
  CHECK_FALSE(meal.has(Condition::grappled));
  CHECK(meal.hp == 32);
  arena.turn(arena.foe(), {2, 3, 4, 1});  // 3d6 acid, then a bite that misses the other.
  CHECK(meal.hp == 23);
  arena.turn(meal, {10, 10});  // A blind attack from inside.
  CHECK_FALSE(arena.foe().alive());
  CHECK(meal.can_act());
  CHECK_FALSE(meal.has(Condition::swallowed));
}

TEST_CASE("a purple worm that takes 30 from inside must save or bring its meal up") {
  Arena arena({hero("30 slashing")}, {monster("purple worm")});
  arena.use(arena.foe(), "Bite", {6, 1, 1, 1, 18});
  REQUIRE(arena.member().has(Condition::swallowed));
  arena.turn(arena.member(), {10, 10, 9});  // 9 + 11 against DC 21.
  CHECK_FALSE(arena.member().has(Condition::swallowed));
  CHECK(arena.member().has(Condition::prone));
}

TEST_CASE("a giant spider's poison leaves a victim stable, and paralysed for an hour") {
  Arena arena({hero(), hero()}, {monster("giant spider")});
  arena.member().hp = 10;
  arena.use(arena.foe(), "Bite", {10, 1, 10, 4, 4});
  CHECK(arena.member().life == Life::stable);
  CHECK(arena.member().conditions.has_all({Condition::poisoned, Condition::paralyzed}));
}

TEST_CASE("a mummy's fist leaves mummy rot, and a death dog's bite its disease") {
  const auto bit_of = [](std::string_view name) {
    return 1U << *input::find_name(name, builtin_glossary().ailments);
  };
  Arena arena({hero()}, {monster("mummy"), monster("death dog")});
  arena.use(arena.foe(1), "Bite", {11, 1, 12});
  CHECK(arena.member().ailments == 0);
  arena.use(arena.foe(1), "Bite", {11, 1, 11});
  arena.use(arena.foe(0), "Rotting fist", {10, 1, 1, 1, 1, 1, 11});
  CHECK(arena.member().ailments == (bit_of("mummy-rot") | bit_of("death-dog-disease")));
  CHECK(heal(arena.world, arena.member(), 5, HealingSource::spell) == 0);
}

TEST_CASE("a dragon has three legendary actions a round, one after each foe's turn") {
  Arena arena({hero()}, {monster("adult white dragon")});
  // The hero misses; the tail, at +11, hits for 2d8+6.
  for (int turn = 0; turn < 3; ++turn) arena.turn(arena.member(), {1, 4, 1, 1});
  arena.turn(arena.member(), {1});
  CHECK(arena.member().hp == 40 - 3 * 8);
}

TEST_CASE("legendary resistance turns three failed saves into successes") {
  const auto stunner =
      creature_with("actions = [{ name = 'Stun', save = 'int 20', conditions = 'stunned' }]").profile;
  Arena arena({stunner}, {monster("adult white dragon")});
  for (int cast = 0; cast < 3; ++cast) arena.use(arena.member(), "Stun", {1});
  CHECK(arena.foe().can_act());
  arena.use(arena.member(), "Stun", {1});
  CHECK(arena.foe().has(Condition::stunned));
}

TEST_CASE("whoever withstands a frightful presence is not tried again") {
  Arena arena({hero(), hero()}, {monster("adult white dragon")});
  arena.use(arena.foe(), "Frightful presence", {14, 13});
  arena.use(arena.foe(), "Frightful presence", {});
  CHECK_FALSE(arena.member(0).has(Condition::frightened));
  CHECK(arena.member(1).has(Condition::frightened));
}

TEST_CASE("a swarm resists weapons, and bites with half its dice at half its hit points") {
  Arena arena({hero("24 slashing")}, {monster("swarm of rats")});
  arena.turn(arena.foe(), {13, 3, 4});
  arena.use(arena.member(), "Attack", {10});
  CHECK(arena.foe().hp == 12);
  arena.turn(arena.foe(), {13, 3});
  CHECK(arena.member().hp == 30);
}

TEST_CASE("a wolf has advantage only beside its pack") {
  Arena pack({hero()}, {monster("wolf"), monster("wolf")});
  pack.turn(pack.foe(), {2, 11, 1, 1, 10});
  CHECK(pack.member().hp == 36);
  CHECK(pack.member().has(Condition::prone));

  Arena alone({hero()}, {monster("wolf")});
  alone.turn(alone.foe(), {10});
  CHECK(alone.member().hp == 40);
}

TEST_CASE("a hydra loses a head to 25 damage in a turn, and grows two unless it was burnt") {
  Arena arena({hero("25 slashing"), hero("25 fire")}, {monster("hydra")});
  arena.turn(arena.member(0), {10});
  arena.turn(arena.foe(), {1, 1, 1, 1});
  CHECK(arena.foe().hp == 172 - 25 + 20);
  arena.turn(arena.member(1), {10});
  arena.turn(arena.foe(), {1, 1, 1, 1, 1});
  arena.turn(arena.foe(), {1, 1, 1, 1, 1});
  CHECK(arena.foe().hp == 172 - 50 + 20);
}

TEST_CASE("a lion pounces in the first round, and bites what it knocks down") {
  Arena arena({hero()}, {monster("lion")});
  arena.turn(arena.foe(), {10, 1, 12, 2, 10, 1});
  CHECK(arena.member().hp == 32);
}

TEST_CASE("a boar shrugs off one felling blow of 7 or less") {
  Arena arena({hero("7 slashing")}, {monster("boar")});
  arena.foe().hp = 5;
  arena.use(arena.member(), "Attack", {10});
  CHECK(arena.foe().hp == 1);
  arena.use(arena.member(), "Attack", {10});
  CHECK_FALSE(arena.foe().alive());
}

TEST_CASE("an azer burns whoever hits it, and a magma mephit bursts when it dies") {
  Arena azer({hero()}, {monster("azer")});
  azer.use(azer.member(), "Attack", {10, 7});
  CHECK(azer.member().hp == 33);

  Arena mephit({hero("22 slashing")}, {monster("magma mephit")});
  mephit.use(mephit.member(), "Attack", {10, 11, 4, 5});
  CHECK(mephit.member().hp == 36);
}

TEST_CASE("a will-o'-wisp takes the life of a character at 0 hp") {
  Arena arena({hero(), hero()}, {monster("will-o'-wisp")});
  arena.member().hp = 2;
  arena.use(arena.foe(), "Shock", {11, 1, 1});
  arena.use(arena.foe(), "Consume life", {9});
  CHECK(arena.member().cause == Cause::slain_outright);
}

}  // namespace
}  // namespace respite::content
