// Each clause and switch of the standard and revised rules, with values worked out from their texts.
#include "engine/harm/dying.hpp"
#include "tests/sim/rules/bivouac.hpp"

namespace respite::rules {

TEST_CASE("A standard long rest gives every hit point, half the dice and at least one") {
  const auto [level, dice] = GENERATE(table<int, int>({{1, 1}, {3, 1}, {8, 4}}));
  Bivouac party("standard", hero(level));
  party.hurt(90);
  party.leave_dice(0);
  party[0].exhaustion = 2;
  party[0].temp_hp = 5;
  CHECK(party.night() == "long");
  CHECK(party.dice() == dice);
  CHECK(party[0].hp == 100);
  CHECK(party[0].exhaustion == 1);
  CHECK(party[0].temp_hp == 0);
}

TEST_CASE("A die with a negative modifier heals nothing, or 1 under the 2024 rules") {
  const auto [rules, hp] =
      GENERATE(table<const char*, int>({{"standard", 50}, {"revised", 50}, {"standard-2024", 51}}));
  Bivouac party(rules, hero(1, 100, 5));
  party.hurt(50);
  party.pause(60, {1});
  CHECK(party[0].hp == hp);
  CHECK(party.dice() == 0);
}

TEST_CASE("Mixed hit dice are spent and recovered from the largest") {
  Profile mixed = hero(2);
  mixed.hit_dice.counts = {0, 0, 1, 1, 0, 0};
  Bivouac party("standard", mixed);
  party.hurt(10);
  party.pause(60, {10});
  CHECK(party[0].hit_dice.counts == std::array<std::uint8_t, 6>{0, 0, 1, 0, 0, 0});
  party.leave_dice(0);
  party.night();
  CHECK(party[0].hit_dice.counts == std::array<std::uint8_t, 6>{0, 0, 0, 1, 0, 0});
}

TEST_CASE("No-waste spends a die only while its mean would not be wasted") {
  Bivouac party("standard", hero(5, 100, 14));
  party.world.tactics.hit_dice = HitDiceTactic::no_waste;
  party.hurt(10);
  party.pause(60, {2});  // 6 are then missing, and d8 + 2 averages 6.5.
  CHECK(party[0].hp == 94);
}

TEST_CASE("The quick rest") {
  Bivouac party("revised", hero(8, 100, 14));
  SECTION("spends one die, once, until a short rest") {
    party.hurt(60);
    CHECK(party.pause(30, {5}) == "quick");
    CHECK(party[0].hp == 47);
    party.pause(10);
    party.pause(60, {1, 1, 1});
    party.pause(10, {8});
    CHECK(party[0].hp == 47 + 9 + 10);
    CHECK(party.count(RestEvent::quick_rests) == 2);
  }
  SECTION("is not used up if no die is spent") {
    party.pause(10);
    party.hurt(10);
    party.pause(10, {3});
    CHECK(party[0].hp == 95);
  }
  SECTION("needs its ten minutes") {
    party.hurt(10);
    CHECK(party.pause(9).empty());
  }
}

TEST_CASE("A long rest brings the quick rest back, unless only a short one does") {
  const bool short_only = GENERATE(false, true);
  Bivouac party("revised", hero(8), {short_only ? "rests.quick.again_after=short" : "name=revised"});
  party.hurt(1);
  party.pause(10, {1});
  party.night();
  party.hurt(8);
  party.pause_freely(10);
  CHECK(party.dice() == (short_only ? 8 : 7));
}

TEST_CASE("A revised short rest spends dice up to the proficiency bonus, temporary ones first") {
  Bivouac party("revised", hero(9));
  party.hurt(90);
  party[0].temp_hit_dice = 3;
  party.pause(119, {1, 2, 3, 4});
  CHECK(party[0].hp == 20);
  CHECK(party[0].temp_hit_dice == 0);
  CHECK(party.dice() == 8);
  CHECK(party.count(RestEvent::cap_binding) == 1);
}

TEST_CASE("Short rests follow each other, unless there is a limit each day") {
  Bivouac unlimited("revised", hero(8));
  unlimited.hurt(90);
  unlimited.pause(120, {1, 1, 1, 1, 1, 1});

  Bivouac limited("revised", hero(8), {"rests.short.per_day=1"});
  limited.hurt(90);
  limited.pause(120, {1, 1, 1});
  CHECK(limited.pause(60, {1}) == "quick");
  limited.night_freely();
  CHECK(limited.pause_freely(60) == "short");
}

TEST_CASE("A revised long rest recovers dice by its quality") {
  const auto [quality, level, dice, temporary] = GENERATE(table<const char*, int, int, int>({
      {"squalid", 8, 0, 0},
      {"poor", 8, 2, 0},
      {"modest", 8, 4, 0},
      {"comfortable", 8, 6, 0},
      {"wealthy", 8, 8, 0},
      {"aristocratic", 8, 8, 4},
      {"poor", 7, 1, 0},
      {"comfortable", 7, 5, 0},
      {"aristocratic", 7, 7, 3},
      {"squalid", 1, 0, 0},
      {"poor", 1, 1, 0},
      {"aristocratic", 1, 1, 0},
  }));
  Bivouac party("revised", hero(level));
  party.setting = setting_of(quality);
  party.leave_dice(0);
  party.night();
  CHECK(party.dice() == dice);
  CHECK(party[0].temp_hit_dice == temporary);
}

TEST_CASE("The fraction of dice can round up, or have no minimum") {
  Bivouac up("revised", hero(5), {"rests.long.round_dice=up"});
  Bivouac none("revised", hero(1), {"rests.long.least_dice=0"});
  for (Bivouac* const party : {&up, &none}) {
    party->leave_dice(0);
    party->night();
  }
  CHECK(up.dice() == 3);
  CHECK(none.dice() == 0);
}

TEST_CASE("A revised long rest gives its level in hit points, and then any number of dice") {
  Bivouac party("revised", hero(8, 100, 12));
  party.setting = setting_of("wealthy");
  party.hurt(95);
  party.leave_dice(0);
  party.night({1, 2, 3, 4, 5, 6, 7, 8});
  CHECK(party[0].hp == 5 + 8 + 36 + 8);
  CHECK(party.world.ledger.healing[HealingSource::rest] == 8);
}

TEST_CASE("Temporary dice arrive before dice are spent, and are gone after the next long rest") {
  Bivouac party("revised", hero(8));
  party.setting = setting_of(R"(["aristocratic", "aristocratic", "poor"])");
  party.hurt(12);
  party.night({4});
  CHECK(party[0].temp_hit_dice == 3);
  CHECK(party.dice() == 8);
  party.night();
  CHECK(party[0].temp_hit_dice == 4);
  party.night();
  CHECK(party[0].temp_hit_dice == 0);
  CHECK(party.count(RestEvent::temporary_dice_gained) == 8);
  CHECK(party.count(RestEvent::temporary_dice_wasted) == 7);
}

TEST_CASE("What a long rest restores") {
  using Edits = std::vector<std::string>;
  const auto [rules, edits, exhaustion, maximum, strength] =
      GENERATE(table<const char*, Edits, int, int, int>({
          {"revised", {}, 2, 80, 7},
          {"revised", {"rests.long.exhaustion=1"}, 1, 80, 7},
          {"revised", {"rests.long.exhaustion=1", "rests.long.restores=maximum,abilities"}, 1, 100, 10},
          {"revised", {"drains=lasting"}, 2, 75, 5},
          {"standard", {}, 1, 80, 7},
          {"standard-2024", {}, 1, 100, 10},
      }));
  Bivouac party(rules, hero(4), edits);
  party[0].exhaustion = 2;
  party[0].drained = 5;
  party[0].ability_loss[Ability::strength] = 3;
  party[0].ability_drain[Ability::strength] = 2;
  party.scar(20);
  party.night_freely();
  CHECK(party[0].exhaustion == exhaustion);
  CHECK(party[0].max_hp == maximum);
  CHECK(party[0].score(Ability::strength) == strength);
}

TEST_CASE("A short rest ends a drain of Strength but not of maximum; a quick rest ends neither") {
  Bivouac party("revised", hero(4));
  party[0].drained = 5;
  party[0].ability_drain[Ability::strength] = 2;
  party[0].refresh();
  party.pause(10);
  CHECK(party[0].score(Ability::strength) == 8);
  party.pause(60);
  CHECK(party[0].score(Ability::strength) == 10);
  CHECK(party[0].max_hp == 95);
}

TEST_CASE("A bonus to the maximum expires in the night, and the ordeal of being raised eases") {
  Bivouac party(GENERATE("standard", "revised", "gritty-realism"), hero(4, 20));
  party[0].max_bonus = 5;
  party[0].ordeal = 4;
  party[0].refresh();
  party[0].hp = 25;
  const bool is_long = party.night() == "long";
  CHECK(party[0].hp == 20);
  CHECK(party[0].max_hp == 20);
  CHECK(party[0].d20_penalty == (is_long ? 3 : 4));
}

TEST_CASE("Whoever lies at 0 hp all through a rest gains nothing by it") {
  const auto knocked_out = [](const char* rules) {
    auto party = std::make_unique<Bivouac>(rules, hero(4));
    party->hurt(100);
    stabilise(party->world, (*party)[0]);
    return party;
  };
  const auto overnight = knocked_out("standard");
  overnight->night();
  CHECK((*overnight)[0].hp == 0);
  const auto modern = knocked_out("standard-2024");
  modern->pause(60);
  CHECK((*modern)[0].hp == 0);
  const auto old = knocked_out("standard");
  old->pause(60);
  CHECK((*old)[0].hp == 0);
}

TEST_CASE("Eight hours on the first morning, and a night of four, are short rests") {
  Bivouac party(GENERATE("standard", "revised", "standard-2024"), hero(4));
  CHECK(party.pause(8 * 60) == "short");
  CHECK(party->night(4 * 60)->name == "short");
}

TEST_CASE("An extended rest") {
  Bivouac party("revised", hero(8, 100, 14));
  party.live(true);
  SECTION("buys maximum at 5 points, with no modifier and no hit points, and carries the rest over") {
    party.scar(30);
    party.leave_dice(0);
    party.night({3, 4, 1, 5});
    CHECK(party[0].max_hp == 72);
    CHECK(party[0].hp == 70);
    party.night({2, 1, 1, 1});
    CHECK(party[0].max_hp == 73);
    CHECK(party.count(RestEvent::points_spent) == 15);
  }
  SECTION("loses its points when it ends") {
    party.scar(30);
    party.leave_dice(0);
    party.night({1, 1, 1, 1});
    party.live(false);
    CHECK(party.count(RestEvent::points_lost) == 4);
    party.live(true);
    party.night({1, 1, 1, 1});
    CHECK(party[0].max_hp == 70);
  }
  SECTION("saves for exhaustion, then ability, then maximum, and spends the dice left on hit points") {
    party[0].exhaustion = 1;
    party[0].ability_loss[Ability::strength] = 1;
    party.scar(1);
    party.hurt(40);
    party.night({8, 2, 8, 7, 5, 6, 6, 6});
    CHECK(party[0].exhaustion == 0);
    CHECK(party[0].score(Ability::strength) == 10);
    CHECK(party[0].max_hp == 100);
    CHECK(party[0].hp == 59 + 8 + 24);
  }
  SECTION("does not buy maximum while it saves for exhaustion") {
    party[0].exhaustion = 1;
    party.scar(1);
    party.leave_dice(0);
    party.night({2, 2, 2, 3});
    CHECK(party[0].max_hp == 99);
  }
  SECTION("rolls nothing with nothing to buy") {
    party.night();
    CHECK(party.dice() == 8);
  }
  SECTION("is broken by trouble") {
    party.scar(30);
    party->after_trouble(0);
    party.night();
    CHECK(party.count(RestEvent::points_rolled) == 0);
  }
}

TEST_CASE("Points can be rolled before the night's recovery, or with the Constitution modifier") {
  Bivouac before("revised", hero(8, 100, 14), {"recovery_points.rolled=before-recovery"});
  before.live(true);
  before.scar(30);
  before.leave_dice(1);
  before.night({5});
  CHECK(before[0].max_hp == 71);
  CHECK(before[0].hp == 71);
  CHECK(before.dice() == 4);

  Bivouac added("revised", hero(2, 100, 14), {"recovery_points.add_constitution=true"});
  added.live(true);
  added.scar(30);
  added.night({3, 3});
  CHECK(added[0].max_hp == 72);
}

TEST_CASE("The variant's dying clauses and their switches reach the engine") {
  using Edits = std::vector<std::string>;
  // 6 past zero, a natural 1, and then 7 damage while down.
  const auto [edits, maximum] = GENERATE(table<Edits, int>({
      {Edits{}, 100 - 6 - 20 - 10},
      {{"dying.natural_1_failures=1"}, 100 - 6 - 10 - 10},
      {{"dying.damage_while_down=scar"}, 100 - 6 - 20 - 7},
      {{"dying.damage_while_down=both"}, 100 - 6 - 20 - 17},
      {{"dying.scar_from_leftover=50%", "dying.scar_per_failure=level * 2", "dying.scar_per_drop=1"},
       100 - 4 - 24},
  }));
  Bivouac party("revised", hero(4), edits);
  party.hurt(106);
  const ScriptedDice script(party.world.dice, {1});
  death_save(party.world, party[0]);
  party.hurt(7);
  CHECK(party[0].max_hp == maximum);
}

TEST_CASE("A rule set can make 0 hp merely out of the fight") {
  Bivouac party("standard", hero(4), {"dying.death_saves=false", "dying.massive_damage=false"});
  party.hurt(500);
  CHECK(party[0].life == Life::stable);
}

TEST_CASE("What a planning party is told") {
  Bivouac party("revised", hero(8, 100, 12));
  party.infect("lycanthropy");
  CHECK(party->whole(0));
  party.hurt(8);
  CHECK_FALSE(party->saves_dice_before_night(party.kind("short")));  // The night's own 8 are enough.
  party.hurt(42);
  CHECK(party->value_of(party.kind("short")).hit_points == 17);  // 3 dice of 5.5, rounded.
  CHECK(party->saves_dice_before_night(party.kind("short")));
  party.leave_dice(4);
  CHECK_FALSE(party->saves_dice_before_night(party.kind("short")));  // The night recovers only 4.

  Bivouac standard("standard", hero(8));
  standard.hurt(50);
  CHECK_FALSE(standard->saves_dice_before_night(standard.kind("short")));
}

TEST_CASE("Downtime helps a scarred character only if something can restore the maximum") {
  const auto [rules, quality, helps] = GENERATE(table<const char*, const char*, bool>(
      {{"revised", "poor", true}, {"revised", "squalid", false}, {"standard-2024", "squalid", true}}));
  Bivouac party(rules, hero(4));
  party.setting = setting_of(quality);
  party.scar(10);
  party.leave_dice(0);
  CHECK_FALSE(party->whole(0));
  CHECK(party->can_improve(0, party.day) == helps);
}

TEST_CASE("A rest that recovers no dice has no minimum") {
  const auto [rules, edit] = GENERATE(table<const char*, std::string>(
      {{"standard", "rests.long.recover_dice=0"}, {"revised", "rests.long.recover_dice.modest=none"}}));
  Bivouac party(rules, hero(8), {edit});
  party.leave_dice(0);
  party.night();
  CHECK(party.dice() == 0);
}

TEST_CASE("Of two rests as long as each other, the long one is taken") {
  Bivouac party("standard", hero(8), {"rests.short.duration=8 h"});
  CHECK(party.night() == "long");
}

}  // namespace respite::rules
