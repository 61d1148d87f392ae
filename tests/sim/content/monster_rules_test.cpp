// When monsters' effects act, and on whom. The values are worked out from the SRD's stat blocks, against
// heroes of 40 hp, AC 15 and no modifiers.
#include "engine/combat/lingering.hpp"
#include "tests/sim/content/reading.hpp"
#include "tests/support/arena.hpp"

namespace respite::content {
namespace {

/// Its attack hits on any face but 1, for 5.
std::shared_ptr<const Profile> hero(const std::string& keys = "") {
  return creature_with("attacks = [{ to_hit = 30, damage = '5 slashing', magical = true }]\n" + keys).profile;
}

TEST_CASE("a cube digests on its own turn, after its victim has had a chance to escape") {
  Arena arena({hero()}, {monster("gelatinous cube")});
  arena.world.tactics.retreat = Retreat::never;
  arena.use(arena.foe(), "Engulf", {1, 1, 1, 1});
  arena.turn(arena.member(), {11});
  CHECK(arena.member().hp == 37);
  const ScriptedDice script(arena.world.dice, {1, 1, 1, 1, 1, 1});
  effects_at_turn_start(arena.battle, arena.foe());
  CHECK(arena.member().hp == 31);
}

TEST_CASE("a neighbour pulls a friend from a cube, for 3d6 acid") {
  Arena arena({hero("hp = 20"), hero()}, {monster("gelatinous cube")});
  arena.use(arena.foe(), "Engulf", {1, 1, 1, 1, 20});
  arena.turn(arena.member(1), {12, 2, 2, 2});
  CHECK_FALSE(arena.member(0).has(Condition::swallowed));
  CHECK(arena.member(1).hp == 34);
}

TEST_CASE("a tarrasque that holds nobody bites, and does not try to swallow") {
  Arena arena({hero("hp = 400")}, {monster("tarrasque")});
  // The hero resists its presence. The bite hits for 4d12 + 10, and four attacks with advantage miss.
  arena.turn(arena.foe(), {20, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1});
  CHECK(arena.member().hp == 400 - 14);
}

TEST_CASE("a cube that cannot move does not engulf") {
  Arena arena({hero(), hero()}, {monster("gelatinous cube")});
  arena.foe().impose(Condition::restrained, 10);
  arena.turn(arena.foe(), {20, 1});
  CHECK(arena.member().hp == 40);
}

TEST_CASE("a creature catches fire once, burns as its turn ends, and is doused by one action") {
  Arena arena({hero()}, {monster("magmin"), monster("magmin")});
  arena.world.tactics.retreat = Retreat::never;
  for (const int magmin : {0, 1}) arena.turn(arena.foe(magmin), {11, 1, 1});
  arena.turn(arena.member(), {1, 6});
  CHECK(arena.member().hp == 30);
  // While a magmin could light it again, only flames that are about to fell it are worth a turn.
  arena.member().hp = 3;
  arena.turn(arena.member(), {});
  CHECK_FALSE(arena.member().has(Condition::burning));
}

TEST_CASE("frightful presence comes with a dragon's attacks, and not with its breath") {
  Arena arena({hero("hp = 400"), hero("hp = 400")}, {monster("adult white dragon")});
  arena.use(arena.foe(), "Cold breath", {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1});
  arena.turn(arena.foe(), {1, 1, 20, 1, 1, 1});
  CHECK(arena.member(0).has(Condition::frightened));
  // Whoever has saved is immune, by whichever action it comes.
  arena.use(arena.foe(), "Frightful presence", {});
}

TEST_CASE("damage breaks neither a harpy's song nor a succubus's charm") {
  const auto [name, action] =
      GENERATE(table<std::string, std::string>({{"harpy", "Luring song"}, {"succubus", "Charm"}}));
  Arena arena({hero(), hero("type = 'construct'")}, {monster(name)});
  arena.use(arena.foe(), action, {1});
  arena.use(arena.member(1), "Attack", {10});
  CHECK(arena.member(0).has(Condition::charmed));
}

TEST_CASE("a crocodile's tail does not hit what its jaws hold") {
  Arena arena({hero(), hero()}, {monster("giant crocodile")});
  arena.turn(arena.foe(), {10, 1, 1, 1, 10, 1, 1, 20});
  CHECK(arena.member(0).hp == 32);
  CHECK(arena.member(1).hp == 33);
}

TEST_CASE("a save against one mummy's glare holds against every mummy") {
  Arena arena({hero()}, {monster("mummy"), monster("mummy")});
  arena.use(arena.foe(0), "Dreadful glare", {11});
  arena.use(arena.foe(1), "Dreadful glare", {});
  CHECK(arena.member().conditions.empty());
}

TEST_CASE("gibbering rolls a d8, and never leaves a turn") {
  Arena arena({hero()}, {monster("gibbering mouther")});
  arena.turn(arena.member(), {9, 6});
  CHECK(arena.foe().hp == arena.foe().max_hp);
  CHECK(arena.member().conditions.empty());
  arena.turn(arena.member(), {10, 10});
  CHECK(arena.foe().hp == arena.foe().max_hp - 5);
}

TEST_CASE("weakening breath hinders only attacks that use Strength") {
  const auto archer = creature_with("attacks = [{ to_hit = 30, damage = '5', reach = 'ranged' }]").profile;
  Arena arena({hero(), archer}, {monster("gold dragon wyrmling")});
  arena.use(arena.foe(), "Weakening breath", {1, 1});
  arena.use(arena.member(0), "Attack", {10, 1});
  arena.use(arena.member(1), "Attack", {10});
  CHECK(arena.foe().hp == arena.foe().max_hp - 5);
}

TEST_CASE("a monster's auras cover its own rank") {
  Arena arena({hero()}, {hero("traits = { aura_of_protection = 3 }\naura_immunities = 'frightened'"), hero(),
                         hero("rank = 'back'")});
  CHECK(aura_bonus(arena.world, arena.foe(1)) == 3);
  CHECK(aura_bonus(arena.world, arena.foe(2)) == 0);
  CHECK(aura_bonus(arena.world, arena.member()) == 0);
  CHECK(immunities_of(arena.battle, arena.foe(1)).has(Condition::frightened));
}

TEST_CASE("a ghost comes down to fight, though its visage reaches further") {
  CHECK(monster("ghost")->playbook.routine->name == "Withering touch");
  CHECK_FALSE(monster("ghost")->playbook.aloft);
}

TEST_CASE("a monster's threat counts its best action as often as it can be used in three rounds") {
  const auto threat = [](const std::string& limit) {
    return creature_with(
               "attacks = [{ to_hit = 0, damage = 3 }]\nactions = [{ name = 'Blast', damage = 30, " + limit +
               " }]")
        .profile->playbook.threat;
  };
  CHECK(threat("uses = '1/day'") == Approx((30 + 3 + 3) / 3.0));
  CHECK(threat("uses = '3/day'") == Approx(30));
  CHECK(threat("recharge = 4") == Approx((30 + 3) / 2.0));
}

TEST_CASE("the dead make no save") {
  Arena arena({hero("hp = 5"), hero()}, {monster("succubus")});
  arena.use(arena.foe(), "Charm", {1}, &arena.member());
  const ScriptedDice none(arena.world.dice, {});
  deal(arena.battle, arena.foe(), arena.member(), {.amount = 10});
  CHECK_FALSE(arena.member().alive());
}

TEST_CASE("whoever has had a turn since the first breath is half as likely to share the second") {
  Arena arena({hero(), hero()}, {monster("hell hound")});
  {
    const ScriptedDice script(arena.world.dice, {20, 19, 1});
    roll_initiative(arena.battle);
  }
  arena.battle.acting = arena.foe().fight.place;
  arena.use(arena.foe(), "Fire breath", {1, 1, 1, 1, 1, 1, 1, 1});
  arena.battle.round = 2;
  arena.foe().set_uses(kFirstFeaturePool, 1);
  arena.use(arena.foe(), "Fire breath", {1, 1, 1, 1, 1, 1, 1, 1});
  CHECK(arena.member(0).hp == 28);
  CHECK(arena.member(1).hp == 34);
}

TEST_CASE("undead, constructs and oozes never lose heart, and neither does a written-out monster") {
  constexpr CreatureTypes kFearless{CreatureType::undead, CreatureType::construct, CreatureType::ooze};
  for (const Monster* const each : bestiary().all()) {
    const Profile& profile = *each->profile;
    CAPTURE(profile.name);
    CHECK(profile.morale ==
          !(kFearless.has(profile.type) || profile.condition_immunities.has(Condition::frightened)));
  }
  CHECK_FALSE(hero()->morale);
}

}  // namespace
}  // namespace respite::content
