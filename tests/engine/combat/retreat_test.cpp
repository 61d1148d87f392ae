// Distance, retreat and morale, between fighters of AC 15 who attack at +5 for 1d8+3.
#include "engine/combat/retreat.hpp"

#include "tests/support/arena.hpp"
#include "tests/support/plain_creatures.hpp"

namespace respite {
namespace {

std::shared_ptr<const Profile> fighter(int hp = 50, int speed = 30) {
  Profile profile = fighter_of(hp);
  profile.speed = speed;
  return prepare(profile);
}

std::shared_ptr<const Profile> archer(int range) {
  Profile profile = fighter_of(50);
  profile.actions.front().strikes.front().reach = Reach::ranged;
  profile.actions.front().strikes.front().range = range;
  return prepare(profile);
}

std::shared_ptr<const Profile> coward(int hp = 50) {
  Profile profile = fighter_of(hp);
  profile.morale = true;
  return prepare(profile);
}

TEST_CASE("a foe dashes until it can reach the party and strike in one turn") {
  Arena arena({fighter()}, {fighter(50, 40)}, {}, 120);
  arena.turn(arena.foe(), {});
  CHECK(gap_between(arena.foe(), arena.member()) == 40);
  arena.turn(arena.foe(), {10, 4});
  CHECK(arena.member().hp == 43);
}

TEST_CASE("an archer goes no nearer than its range") {
  Arena arena({fighter()}, {archer(100)}, {}, 120);
  arena.turn(arena.foe(), {10, 4});
  CHECK(gap_between(arena.foe(), arena.member()) == 100);
  CHECK(arena.member().hp == 43);
}

TEST_CASE("a character who cannot reach oncoming foes dodges where it stands") {
  Arena arena({fighter()}, {fighter(50, 60)}, {}, 60);
  arena.turn(arena.member(), {});
  CHECK(gap_between(arena.foe(), arena.member()) == 60);
  arena.turn(arena.foe(), {18, 9});
  CHECK(arena.member().hp == 50);
}

TEST_CASE("the front rank steps up for a shot only to where the foes cannot walk up and strike") {
  Profile thrower = fighter_of(50);
  thrower.level = 1;
  thrower.actions.push_back(attack_action(5, {1, 4, 0}));
  thrower.actions.back().strikes.front().reach = Reach::ranged;
  thrower.actions.back().strikes.front().range = 30;
  const int foes_speed = GENERATE(25, 30);
  Arena arena({prepare(thrower)}, {fighter(50, foes_speed)}, {}, 60);
  arena.turn(arena.member(), foes_speed < 30 ? Arena::Faces{2} : Arena::Faces{});
  CHECK(gap_between(arena.foe(), arena.member()) == (foes_speed < 30 ? 30 : 60));
}

TEST_CASE("a party keeps out of the reach of a foe that it outpaces") {
  Arena arena({archer(80)}, {fighter(50, 10)});
  for (int round = 1; round <= 3; ++round) {
    arena.battle.round = round;
    arena.turn(arena.member(), {10, 1});
    arena.turn(arena.foe(), {});
  }
  CHECK(arena.foe().hp == 38);
}

TEST_CASE("a character who sees the fight lost disengages with a friend, at half speed") {
  const auto [speed, caught] = GENERATE(table<int, bool>({{10, false}, {15, true}}));
  Arena arena({fighter(), fighter(), fighter()}, {fighter(500, speed)});
  arena.battle.stride = 0;
  arena.turn(arena.member(2), {2});
  CHECK_FALSE(arena.battle.retreating);

  arena.fell(0);
  arena.fell(1);
  arena.turn(arena.member(2), {});
  CHECK(gap_between(arena.foe(), arena.member(2)) == 15);
  caught ? arena.turn(arena.foe(), {15, 4}) : arena.turn(arena.foe(), {});
  CHECK(arena.member(2).hp == (caught ? 43 : 50));

  arena.turn(arena.member(2), {});
  REQUIRE(arena.battle.over);
  leave_to_the_foes(arena.battle, true);
  CHECK(arena.member(0).life == Life::dying);
  CHECK_FALSE(arena.member(0).left_behind);
  CHECK(arena.member(1).cause == Cause::defeat);
  CHECK(arena.member(1).left_behind);
}

TEST_CASE(
    "one who would be run down after disengaging dashes alone, and provokes one melee attack from each") {
  Profile giant = fighter_of(500);
  giant.actions = {attack_action(5, {1, 8, 3}, 3), attack_action(5, {.bonus = 20})};
  giant.actions.back().strikes.front().reach = Reach::ranged;
  giant.actions.back().strikes.front().range = 20;
  Arena arena({fighter(), fighter(10)}, {prepare(giant)});
  arena.fell(0);
  arena.turn(arena.member(1), {15, 4});
  CHECK(arena.member(1).hp == 3);
  CHECK(arena.member(1).fight.burden == 0);
  CHECK(gap_between(arena.foe(), arena.member(1)) == 60);
}

TEST_CASE("a fight in which neither side can hurt the other is called off") {
  Profile ward{.name = "Ward", .hp = 50, .immunities = DamageType::untyped};
  Arena arena({fighter()}, {prepare(ward)});
  CHECK(Battlefield(arena.world).fight(arena.encounter(), Stream(1, 1)) == FightResult::stalemate);
  CHECK(arena.world.ledger.rounds == 2);
  CHECK(arena.world.ledger.attacks[0].rolls == 0);
}

TEST_CASE("a party walks away from a foe that it cannot hurt") {
  Profile wraith = fighter_of(50);
  wraith.immunities = DamageType::untyped;
  Arena arena({fighter(500)}, {prepare(wraith)});
  CHECK(Battlefield(arena.world).fight(arena.encounter(), Stream(1, 1)) == FightResult::fled);
  CHECK(arena.world.ledger.rounds == 3);
}

TEST_CASE("a monster on a beaten side runs if it fails a DC 10 Wisdom save") {
  Arena arena({fighter()}, {coward(30)});
  arena.foe().hp = 10;
  arena.turn(arena.foe(), {2});
  arena.foe().hp = 9;
  arena.turn(arena.foe(), {10, 2});
  CHECK_FALSE(arena.battle.over);

  SECTION("by default") {
    arena.turn(arena.foe(), {9});
    CHECK(arena.battle.over);
    CHECK(arena.foe().alive());
  }
  SECTION("but not with morale off") {
    arena.world.tactics.morale = false;
    arena.turn(arena.foe(), {9});
    CHECK_FALSE(arena.battle.over);
  }
}

TEST_CASE("a leader stands firm over its fallen followers until it is bloodied") {
  Arena arena({fighter(500)}, {coward(40), coward(5), coward(5)});
  for (const int follower : {1, 2}) deal(arena.battle, arena.member(), arena.foe(follower), {.amount = 5});
  arena.turn(arena.foe(), {2});
  CHECK_FALSE(arena.battle.over);
  arena.foe().hp = 20;
  arena.turn(arena.foe(), {9});
  CHECK(arena.battle.over);
}

TEST_CASE("a battered monster that is still winning fights on") {
  Arena arena({fighter(5)}, {coward(30)});
  arena.foe().hp = 9;
  arena.turn(arena.foe(), {2});
  CHECK_FALSE(arena.battle.over);
}

}  // namespace
}  // namespace respite
