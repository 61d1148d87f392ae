// Quality, its distributions, and illness, against exact frequencies.
#include <cmath>

#include "sim/rules/long_run.hpp"
#include "tests/sim/rules/bivouac.hpp"

namespace respite::rules {
namespace {

constexpr int kNights = 20'000;

// Within four standard errors; `runs` widens them for nights that depend on each other.
void check_frequency(int count, int trials, double chance, double runs = 1) {
  const double error = std::sqrt(runs * chance * (1 - chance) / trials);
  CHECK(static_cast<double>(count) / trials == Approx(chance).margin(4 * error + 1e-9));
}

// Both the long-run mix and the nights that really come up, with wounds, must be in this ratio.
void check_mix(std::string_view text, Weights ratio, double runs = 1) {
  INFO(text);
  Bivouac party("revised", hero(1));
  party.setting = setting_of(text);
  for (int night = 0; night < kNights; ++night) {
    party[0].wounded = true;
    party.night_freely();
  }
  const Odds exact(ratio);
  const LongRun mix = long_run(party.setting);
  for (const Quality quality : values_of<Quality>) {
    CHECK(mix.wounded[quality] == Approx(exact.chance(quality)).margin(1e-5));
    check_frequency(party.nights(quality), kNights, exact.chance(quality), runs);
  }
}

}  // namespace

TEST_CASE("The mean of the factors is rounded half up") {
  using enum Quality;
  CHECK(overall({{squalid, poor}}, false) == poor);                     // 1.5
  CHECK(overall({{poor, modest}}, false) == modest);                    // 2.5
  CHECK(overall({{wealthy, aristocratic}}, false) == aristocratic);     // 5.5
  CHECK(overall({{squalid, squalid, poor}}, true) == squalid);          // 1.3
  CHECK(overall({{wealthy, wealthy, aristocratic}}, true) == wealthy);  // 5.3
  CHECK(overall({{squalid, squalid, aristocratic}}, true) == modest);   // 2.7
}

TEST_CASE("Each distribution has its exact frequencies") {
  SECTION("fixed") { check_mix("Comfortable", {{0, 0, 0, 1}}); }
  SECTION("weights") { check_mix(R"({ poor = "25%", modest = "75%" })", {{0, 1, 3}}); }
  SECTION("a sequence") {
    check_mix(R"(["poor", "poor", "wealthy", { poor = 1, modest = 1 }])", {{0, 5, 1, 0, 2}});
  }
  SECTION("a mean and spread") {
    // The normal distribution below -1.5, -0.5, 0.5, 1.5 and 2.5, from tables.
    check_mix("{ mean = 3, spread = 1 }", {{0.066807, 0.241730, 0.382925, 0.241730, 0.060598, 0.006210}});
    check_mix("{ mean = 3.5, spread = 0 }", {{0, 0, 0, 1}});
  }
  SECTION("a chain") {
    // It leaves Poor 1 night in 5 and Modest 1 in 10, so it spends twice as long in Modest.
    check_mix("{ after = { poor = { poor = 4, modest = 1 }, modest = { poor = 1, modest = 9 } } }",
              {{0, 1, 2}}, 6);
    check_mix(R"({ after = { poor = "wealthy", wealthy = "poor" } })", {{0, 1, 0, 0, 1}});
    check_mix("{ squalid = 1, modest = 3, persistence = 0.5 }", {{1, 0, 3}}, 3);
  }
  SECTION("three uniform factors") {
    const std::string die =
        "{ squalid = 1, poor = 1, modest = 1, comfortable = 1, wealthy = 1, aristocratic = 1 }";
    const std::string factors = "{ food = " + die + ", shelter = " + die + ", medical = " + die;
    check_mix(factors + " }", {{4, 31, 73, 73, 31, 4}});
    check_mix(factors + ", correlation = 1 }", {{1, 1, 1, 1, 1, 1}});
    check_mix(factors + ", correlation = 0.5 }", {{4 + 36, 31 + 36, 73 + 36, 73 + 36, 31 + 36, 4 + 36}});
  }
  SECTION("a chain beside a sequence") {
    // Food 1 or 4, shelter 1 or 4 with chances 1/4 and 3/4, medical 1: the sums are 3, 6 and 9.
    check_mix(
        R"({ food = [1, 4], shelter = { squalid = 1, comfortable = 3, persistence = 0.5 }, medical = 1 })",
        {{1, 4, 3}}, 3);
  }
}

TEST_CASE("A chain starts where it is told to, and keeps its runs") {
  Bivouac party("revised", hero(1));
  party.setting =
      setting_of(R"({ start = "wealthy", after = { wealthy = "squalid", squalid = "squalid" } })");
  for (int night = 0; night < 5; ++night) party.night();
  CHECK(party.nights(Quality::wealthy) == 1);
  CHECK(party.nights(Quality::squalid) == 4);
}

TEST_CASE("One draw serves the party, unless the rule set or the setting gives each their own") {
  const auto [edit, setting, split] = GENERATE(table<const char*, const char*, double>({
      {"quality.draw=party", "{ poor = 1, wealthy = 1 }", 0},
      {"quality.draw=character", "{ poor = 1, wealthy = 1 }", 0.5},
      {"quality.draw=party", R"({ poor = 1, wealthy = 1, draw = "character" })", 0.5},
  }));
  Bivouac party(edited("revised", {edit}), {hero(1), hero(1)});
  party.setting = setting_of(setting);
  int differing = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    party.restart(trial);
    party.night_freely();
    differing += party.nights(Quality::poor) == 1 ? 1 : 0;
  }
  check_frequency(differing, 2000, split);
}

TEST_CASE("A night's draw depends on the calendar, not on the rests or dice before it") {
  Bivouac first("revised", hero(8));
  Bivouac second("revised", hero(8), {"rests.short.spend_dice=1", "rests.long.hit_points=0"});
  first.setting = second.setting = setting_of("{ mean = 3, spread = 2, persistence = 0.5 }");
  for (int night = 0; night < 50; ++night) {
    second[0].hp = 50;
    second.pause_freely(60);
    first.night_freely();
    second.night_freely();
    REQUIRE(first->counts().qualities == second->counts().qualities);
  }
}

TEST_CASE("What one character rolls at a rest shifts nobody else's dice") {
  Bivouac alone(edited("standard"), {hero(8), hero(8)});
  Bivouac second(edited("revised", {"rests.short.spend_dice=any"}), {hero(8), hero(8)});
  alone.hurt(90, 1);
  second.hurt(90, 1);
  second.hurt(90, 0);
  alone.pause_freely(60);
  second.pause_freely(60);
  CHECK(alone[1].hp == second[1].hp);
  CHECK(second[0].hp != second[1].hp);
}

TEST_CASE("Medical attention counts only after wounds") {
  const bool own_wounds = GENERATE(false, true);
  Bivouac party(edited("revised", {own_wounds ? "quality.wounds=character" : "quality.wounds=party"}),
                {hero(4), hero(4)});
  party.setting = setting_of(R"({ food = "squalid", shelter = "squalid", medical = "aristocratic" })");
  const int concerned = own_wounds ? 1 : 2;
  SECTION("none, or damage of 0") {
    party.hurt(0);
    party.night();
    CHECK(party.nights(Quality::squalid) == 2);
  }
  SECTION("a wound that has healed, but only until the next long rest") {
    party.hurt(1);
    party.pause(60, {8});
    party.night();
    party.night();
    CHECK(party.nights(Quality::modest) == concerned);
  }
  SECTION("a scar") {
    party.scar(1);
    party.night();
    CHECK(party.nights(Quality::modest) == concerned);
  }
  SECTION("not those of the dead") {
    party.hurt(500);
    party.night();
    CHECK(party.nights(Quality::squalid) == 1);
  }
}

TEST_CASE("Sleeping in armour in a palace is Modest shelter") {
  Profile paladin = hero(4);
  paladin.heavy_armor = true;
  Bivouac party(edited("revised"), {paladin, hero(4)});
  party.setting = setting_of(R"({ food = "modest", shelter = "aristocratic", sleep_in_armor = true })");
  party.night();
  CHECK(party.nights(Quality::modest) == 1);
  CHECK(party.nights(Quality::wealthy) == 1);
}

TEST_CASE("A night's exposure has the stated frequencies") {
  // Half of the DC 11 saves fail. Half of the exposures from food are to poison.
  const auto [rules, setting, wounded, plague, poison] =
      GENERATE(table<const char*, const char*, bool, double, double>({
          {"revised", "squalid", true, 1 - 0.975 * 0.95 * 0.95, 0.025},
          {"revised", "squalid", false, 1 - 0.975 * 0.95, 0.025},
          {"revised", R"({ shelter = "poor" })", true, 0.01, 0},
          {"revised", "modest", true, 0, 0},
          {"standard", "squalid", true, 0, 0},
      }));
  Bivouac party(edited(rules), {hero(4)}, "true");
  party.setting = setting_of(setting);
  const unsigned plague_bit = 1U << party.ailment("sewer-plague");
  const unsigned poison_bit = 1U << party.ailment("poison");
  int plagued = 0;
  int poisoned = 0;
  for (int trial = 0; trial < kNights; ++trial) {
    party.restart(trial);
    party[0].wounded = wounded;
    party.night_freely();
    plagued += (party[0].ailments & plague_bit) != 0 ? 1 : 0;
    poisoned += (party[0].ailments & poison_bit) != 0 ? 1 : 0;
  }
  check_frequency(plagued, kNights, plague);
  check_frequency(poisoned, kNights, poison);
}

TEST_CASE("Untreated sewer plague kills as often as a walk from 1 reaches 6 before 0") {
  // From level 3 the saves have disadvantage, so the odds of a step down are 1, 1, 1/3, 1/3 and 1/3.
  const double dies = 1 / (1 + 1 + 1 + 1.0 / 3 + 1.0 / 9 + 1.0 / 27);
  Bivouac party(GENERATE("standard", "revised"), hero(4));
  const int plague = party.ailment("sewer-plague");
  int deaths = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    party.restart(trial);
    party[0].ailments = 1U << plague;
    party->after_trouble(0);
    while (party[0].alive() && party[0].ailments != 0) party.night_freely();
    deaths += party[0].alive() ? 0 : 1;
  }
  check_frequency(deaths, 3000, dies);
}

TEST_CASE("Sewer plague") {
  Bivouac party("revised", hero(8));
  {
    const ScriptedDice incubation(party.world.dice, {2});
    party.infect("sewer-plague");
  }
  party.night();
  CHECK(party[0].exhaustion == 0);
  party.night();
  CHECK(party[0].exhaustion == 1);

  SECTION("halves hit dice, takes the long rest's own hit points, and moves by its save") {
    party.hurt(4);
    party.night({5, 4, 10});
    CHECK(party[0].hp == 100);
    CHECK(party.dice() == 6);
    CHECK(party[0].exhaustion == 2);
    party.night({11});
    CHECK(party.has("sewer-plague"));
    party.night({11});
    CHECK_FALSE(party.has("sewer-plague"));
  }
  SECTION("can be bought down to 1, and then bought advantage against") {
    party.night({10});
    party.live(true);
    party.night({8, 2, 8, 8, 4, 3, 11});
    CHECK(party.count(RestEvent::exhaustion_bought) == 1);
    CHECK(party.count(RestEvent::advantage_bought) == 1);
    CHECK_FALSE(party.has("sewer-plague"));
  }
}

TEST_CASE("Poison lasts until a save after a long rest") {
  Bivouac party("standard", hero(4));
  party.infect("poison");
  party.pause(60);
  party.night({10});
  CHECK(party[0].has(Condition::poisoned));
  party.night({11});
  CHECK_FALSE(party[0].has(Condition::poisoned));
}

TEST_CASE("Hunger brings a level of exhaustion for each day past 3 + Constitution, which no rest removes") {
  const auto [constitution, grace] = GENERATE(table<int, int>({{14, 5}, {3, 1}}));
  Bivouac party("standard", hero(4, 100, constitution));
  for (int day = 1; day <= grace + 2; ++day) {
    party->expose(party.ailment("hunger"));
    party.night();
    CHECK(party[0].exhaustion == std::max(0, day - grace));
  }
  party.night();
  CHECK(party[0].exhaustion == 1);
  CHECK_FALSE(party.has("hunger"));
}

TEST_CASE("A long rest eases exhaustion only for those who have eaten") {
  Bivouac party("standard", hero(4));
  add_exhaustion(party.world, party[0], 2);
  party->expose(party.ailment("hunger"));
  party.night();
  CHECK(party[0].exhaustion == 2);
  party.night();
  CHECK(party[0].exhaustion == 1);
}

TEST_CASE("Thirst costs one level of exhaustion, and two for the already exhausted") {
  Bivouac party("standard", hero(4));
  for (const auto& [face, levels] : {std::pair(14, 1), std::pair(15, 1), std::pair(14, 3)}) {
    party->expose(party.ailment("thirst"));
    party.night({face});
    CHECK(party[0].exhaustion == levels);
  }
}

TEST_CASE("A forced march is a save for each extra hour, at DC 11 and rising") {
  Bivouac party("standard", hero(4));
  const ScriptedDice script(party.world.dice, {11, 11, 13, 13});
  for (int hour = 0; hour < 4; ++hour) party->expose(party.ailment("forced-march"));
  CHECK(party[0].exhaustion == 2);
  CHECK(party[0].ailments == 0);
}

TEST_CASE("The ailments of monsters") {
  Bivouac party("standard", hero(4, 20));
  SECTION("an otyugh's takes maximum until a save ends it") {
    party.infect("otyugh-disease");
    party.night({14, 7});
    CHECK(party[0].max_hp == 13);
    party.night({15});
    CHECK(party[0].max_hp == 20);
    CHECK_FALSE(party[0].has(Condition::poisoned));
  }
  SECTION("a death dog's outlasts a save") {
    party.infect("death-dog-disease");
    party.night({12});
    CHECK(party[0].has(Condition::poisoned));
  }
  SECTION("mummy rot stops healing, and kills") {
    party.hurt(15);
    party.infect("mummy-rot");
    party.night({4, 4, 4});
    CHECK(party[0].hp == 5);
    party.night({3, 3, 2});
    CHECK(party[0].cause == Cause::ailment);
  }
  SECTION("a rakshasa's takes away every rest") {
    party.hurt(15);
    party.infect("rakshasa-curse");
    party.pause(60);
    party.night();
    CHECK(party[0].hp == 5);
    CHECK_FALSE(party->can_improve(0, party.day));
  }
}

TEST_CASE("The immune catch nothing") {
  Profile paladin = hero(4);
  paladin.condition_immunities = Condition::diseased;
  Bivouac party("standard", paladin);
  party.infect("rat-disease");
  party->expose(party.ailment("sewer-plague"));
  CHECK(party[0].ailments == 0);
}

TEST_CASE("Recuperating is a DC 15 save after each three days") {
  Bivouac party("standard", hero(4));
  SECTION("that lets a character heal again") {
    party.hurt(50);
    party.infect("rat-disease");
    party.live(true);
    for (const int save : {14, 15}) {
      party.night({1});
      party.night({1});
      party.night({1, save});
    }
    CHECK(party[0].hp == 50);
    party.night({1});
    CHECK(party[0].hp == 100 - 7);
  }
  SECTION("or gives advantage against an ailment") {
    party.infect("poison");
    party.live(true);
    party.night({1});
    party.night({1});
    party.night({1, 15});
    party.night({1, 11});
    CHECK_FALSE(party.has("poison"));
  }
}

}  // namespace respite::rules
