// The built-in rule sets besides the standard and the variant.
#include "engine/harm/dying.hpp"
#include "tests/sim/rules/bivouac.hpp"

namespace respite::rules {

TEST_CASE("Gritty realism: a night is a short rest, and the seventh day of downtime in a row a long one") {
  Bivouac party("gritty-realism", hero(4));
  party.hurt(90);
  CHECK(party.pause(7 * 60).empty());
  CHECK(party.night({1, 1, 1, 1}) == "short");
  party.live(true);
  for (int day = 1; day <= 3; ++day) party.night();
  party.live(false);
  party.night();
  party.live(true);
  for (int day = 1; day <= 14; ++day) CHECK(party.night() == (day % 7 == 0 ? "long" : "short"));
  CHECK(party[0].hp == 100);
  CHECK(party.dice() == 4);
}

TEST_CASE("Epic heroism: five minutes are a short rest, and an hour at night a long one") {
  Bivouac party("epic-heroism", hero(4));
  CHECK(party.pause(5) == "short");
  CHECK(party.pause(60) == "short");  // Still one long rest in 24 hours.
  CHECK(party->night(60)->name == "long");
}

TEST_CASE("Slow natural healing: a night recovers dice, which may then be spent") {
  Bivouac party("slow-natural-healing", hero(6));
  party.hurt(50);
  party.leave_dice(1);
  party.night({2, 3, 4, 5});
  CHECK(party[0].hp == 64);
}

TEST_CASE("A scratch that nothing would ever heal does not keep a character from being whole") {
  const auto [rules, damage, whole] = GENERATE(table<const char*, int, bool>(
      {{"slow-natural-healing", 4, true}, {"slow-natural-healing", 5, false}, {"standard", 4, false}}));
  Bivouac party(rules, hero(6));
  party.world.tactics.hit_dice = HitDiceTactic::no_waste;
  party.hurt(damage);
  CHECK(party->whole(0) == whole);
}

TEST_CASE("Healing surges: half the dice for an action, once a rest; rests recover more") {
  Bivouac party("healing-surges", hero(9));
  party.hurt(90);
  {
    const ScriptedDice script(party.world.dice, {1, 2, 3, 4});
    party->before_trouble(0);
    party->before_trouble(0);
  }
  CHECK(party[0].hp == 20);
  party[0].hp = 100;
  party.pause(60);
  CHECK(party.dice() == 5 + 2);
  CHECK_FALSE(party[0].surged);
  party.leave_dice(0);
  party.night();
  CHECK(party.dice() == 9);

  Bivouac novice("healing-surges", hero(1));
  novice.leave_dice(0);
  novice.pause(60);
  CHECK(novice.dice() == 1);
}

TEST_CASE("Safe haven: elsewhere a night is short rests") {
  Bivouac party("safe-haven", hero(2));
  party.hurt(50);
  CHECK(party.night({3, 4}) == "short");
  party.live(false, true);
  CHECK(party.night() == "long");
  CHECK(party[0].hp == 100);
}

TEST_CASE("Two short rests a day each heal half the maximum") {
  Bivouac party("two-short-rests", hero(4, 41));
  for (const int hp : {21, 21, 1}) {
    party[0].hp = 1;
    party.pause(60);
    CHECK(party[0].hp == hp);
  }
  CHECK(party.dice() == 4);
}

TEST_CASE("Three tiers") {
  Bivouac party("three-tier", hero(5));
  party.hurt(90);
  party[0].exhaustion = 2;
  CHECK(party.pause(10, {1, 1, 1, 1, 1}) == "breather");
  party[0].hp = 100;
  CHECK(party.night() == "short");
  CHECK(party.dice() == 3);
  party.live(true);
  CHECK(party.night() == "short");
  party.live(true, true);
  party.leave_dice(0);
  CHECK(party.night() == "long");
  CHECK(party.dice() == 5);
  CHECK(party[0].exhaustion == 0);
}

TEST_CASE("Exhaustion on drop, and lasting failures") {
  Bivouac weary("exhaustion-on-drop", hero(4));
  weary.hurt(100);
  CHECK(weary[0].exhaustion == 1);

  Bivouac party("lasting-failures", hero(4));
  party.hurt(100);
  {
    const ScriptedDice script(party.world.dice, {5, 20});
    death_save(party.world, party[0]);
    death_save(party.world, party[0]);
  }
  party.pause_freely(60);
  CHECK(party[0].failures == 1);
  party.night();
  CHECK(party[0].failures == 0);
}

TEST_CASE("Exhaustion under the 2024 rules is -2 a level and nothing else") {
  Bivouac party("standard-2024", hero(4));
  add_exhaustion(party.world, party[0], 5);
  CHECK(party[0].d20_penalty == 10);
  CHECK(party[0].max_hp == 100);
  CHECK_FALSE(party[0].has(Condition::hindered));
}

}  // namespace respite::rules
