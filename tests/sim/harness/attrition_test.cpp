// The tables at dusk, by fight and by character, on scenarios whose answers are arithmetic.
#include "sim/harness/comparison.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenarios.hpp"
#include "tests/support/subjects.hpp"

using namespace respite;
using namespace respite::harness;
using namespace respite::testing;

namespace {

// A wasp stings first for 10, and the hero kills it with any hit. Only a natural 1 misses.
const std::string kWasps = kPlainHero + R"(
policy = "relentless"
rules = ["standard"]
monsters = [
  { name = "Wasp", hp = 50, ac = 1, initiative = 30, attacks = [{ to_hit = 30, damage = "10" }] },
  { name = "Giant", hp = 10000, ac = 1, initiative = 30, attacks = [{ to_hit = 30, damage = "1000" }] },
  { name = "Post", hp = 50, ac = 1, attacks = [] },
]
)";
constexpr double kHit = 0.95;
constexpr double kRounds = 1 / kHit;
constexpr double kStings = 10 * kHit * kRounds;

Findings run(const std::string& toml, std::uint64_t trials, const Edits& edits = {}) {
  static const scenario::Compiler kCompiler;
  Workers workers(2);
  return compare({kCompiler, documents_of(toml, edits)}, trials, workers);
}

stats::Estimate of_fight(const Findings& findings, int day, const char* fight, const char* metric) {
  return estimate_in(findings, "by_fight", {{"day", day}, {"fight", fight}, {"metric", metric}});
}

double of_day(const Findings& findings, const char* table, int day, const char* metric) {
  return estimate_in(findings, table, {{"day", day}, {"metric", metric}}).value;
}

std::vector<std::string> fights_in(const Findings& findings) {
  std::vector<std::string> fights;
  for (const reports::Row& row : findings.tables.at("by_fight").rows({{"metric", "reached"}}))
    fights.push_back(row.text("stage") + "/" + row.text("day") + "/" + row.text("fight"));
  return fights;
}

}  // namespace

TEST_CASE("dusk shows the day's wear, which the night hides") {
  const Findings findings = run(kWasps + R"(stage = [{ days = 2, steps = [{ hazard = "30" }] }])", 10);
  for (const int day : {1, 2}) {
    CHECK(of_day(findings, "at_dusk", day, "hp_left") == 0.7);
    CHECK(of_day(findings, "by_day", day, "hp_left") == 1);
  }
  CHECK(findings.tables.at("at_dusk").distinct("metric") == findings.tables.at("by_day").distinct("metric"));
}

TEST_CASE("dusk comes before the rest that a party takes for the night's sake, and before an ambush") {
  // Under revised, dice spent before the night come back in it.
  const Findings resting = run(kWasps + R"(stage = [{ steps = [{ hazard = "60" }, { fight = "Post" }] }])",
                               10, {"policy=typical", "rules=revised"});
  CHECK(of_day(resting, "at_dusk", 1, "hp_left") == 0.4);
  CHECK(of_day(resting, "at_dusk", 1, "hit_dice_left") == 1);
  CHECK(estimate_in(resting, "breakdown", {{"topic", "healing"}, {"item", "hit_dice"}}).value > 0);
  CHECK(of_fight(resting, 1, "1", "reached").value == 0);

  const Findings ambushed = run(kWasps + R"(stage = [{ days = 2, ambush = 1, wanderers = "Giant" }])", 10,
                                {"tactics.defeat=killed"});
  CHECK(of_day(ambushed, "at_dusk", 1, "death_rate") == 0);
  CHECK(of_day(ambushed, "by_day", 1, "death_rate") == 1);
  CHECK(of_day(ambushed, "at_dusk", 2, "death_rate") == 1);
  CHECK(of_fight(ambushed, 1, "wanderers", "deaths").value == 1);
}

TEST_CASE("a fight's row has who reach it, what they bring, what it costs and how it ends") {
  const Findings findings = run(kWasps + R"(stage = [{ steps = [{ hazard = "20" }, { fight = "Wasp" },
      { fight = "Giant", name = "Lair", chance = 0.25 }, { fight = "Post" }] }])",
                                2000);
  CHECK(of_fight(findings, 1, "1", "reached").value == 1);
  CHECK(of_fight(findings, 1, "1", "hp_before").value == 0.8);
  CHECK(agrees(of_fight(findings, 1, "1", "hp_after"), 0.8 - kStings / 100));
  CHECK(agrees(of_fight(findings, 1, "1", "damage_taken"), kStings));
  CHECK(agrees(of_fight(findings, 1, "1", "rounds_per_fight"), kRounds));
  CHECK(of_fight(findings, 1, "1", "won").value == 1);

  CHECK(agrees(of_fight(findings, 1, "Lair", "reached"), 0.25));
  for (const char* certain : {"deaths", "drops", "defeated"})
    CHECK(of_fight(findings, 1, "Lair", certain).value == 1);
  for (const char* never : {"won", "fled", "hp_after"})
    CHECK(of_fight(findings, 1, "Lair", never).value == 0);
  // It keeps its number whether or not the one before it came about.
  CHECK(of_fight(findings, 1, "3", "reached").value + of_fight(findings, 1, "Lair", "reached").value ==
        Approx(1));
}

TEST_CASE("every fight has a place of its own, whenever the stage before it ends") {
  const Findings findings = run(kWasps + R"(stage = [
    { fights = 3, days = 5, difficulty = "Post", pace = "8 h" },
    { name = "Hive", steps = [{ fight = "Post", name = "3" }, { fight = "Post", name = "3" }, { fight = "Post" }] }])",
                                5);
  CHECK(fights_in(findings) ==
        std::vector<std::string>{"1/1/1", "1/1/2", "1/2/1", "Hive/6/3", "Hive/6/3 (2)", "Hive/6/3 (3)"});
}

TEST_CASE("the fights, wanderers' too, add up to the run") {
  const Findings findings = run(kWasps + R"(stage = [
    { fights = "1d4", days = 3, difficulty = "3 Wasp", ambush = 0.3, interruption = 0.5, wanderers = "2 Wasp" },
    { days = 2, steps = [{ fight = "3 Wasp" }, { rest = "2 h" }, { rest = "2 h" }, { fight = "Wasp" }], interruption = 0.5, wanderers = "Wasp" }])",
                                300, {"policy=reckless"});
  const reports::Table& fights = findings.tables.at("by_fight");
  const auto total = [&](const char* metric) {
    double sum = 0;
    for (const reports::Row& row : fights.rows({{"metric", metric}}))
      sum += row.number("estimate") * row.number("trials") / 300;
    return sum;
  };
  const auto summary = [&](const char* metric) {
    return estimate_in(findings, "summary", {{"metric", metric}}).value;
  };
  REQUIRE(summary("deaths") > 0);
  REQUIRE(fights.find({{"fight", "wanderers (2)"}}));
  CHECK(total("reached") == Approx(summary("fights")));
  CHECK(total("won") == Approx(summary("fights_won")));
  CHECK(total("deaths") == Approx(summary("deaths")));
  CHECK(total("damage_taken") == Approx(sum_in(findings, "by_character", {{"metric", "damage_taken"}})));
}

TEST_CASE("what aid adds is no part of what a party brings") {
  const Findings findings = run(R"(
    level = 5
    party = "cleric"
    rules = ["standard"]
    monsters = [{ name = "Post", hp = 1, ac = 1, attacks = [] }]
    stage = [{ steps = [{ hazard = "2" }, { fight = "Post" }] }])",
                                5);
  // It paid for aid at dawn, which covers the hazard.
  REQUIRE(of_fight(findings, 1, "1", "slots_before").value < 1);
  CHECK(of_fight(findings, 1, "1", "hp_max_before").value == 1);
  CHECK(of_fight(findings, 1, "1", "hp_before").value == 1);
}

TEST_CASE("a fight counts newcomers, and a character's row only the founder") {
  const Findings findings =
      run(kWasps + R"(
    replace_dead = "next-day"
    stage = [{ steps = [{ fight = "Post" }, { hazard = "20" }] }, { steps = [{ fight = "Post" }] }])",
          5, {R"(party=[{ name = "Frail", level = 1, hit_die = "d6", con = 10, hp = 10, ac = 10 },
               { name = "Hero", level = 4, hit_die = "d8", con = 10, hp = 100, ac = 10, attacks = [{ to_hit = 30, damage = "50" }] }])"});
  CHECK(of_fight(findings, 2, "1", "hp_max_before").value == 1);
  CHECK(of_day(findings, "at_dusk", 2, "hp_max_left") == 0.5);
  CHECK(estimate_in(findings, "by_character", {{"character", "Frail"}, {"metric", "fights_begun"}}).value ==
        1);
  CHECK(estimate_in(findings, "by_character", {{"character", "Hero"}, {"metric", "fights_begun"}}).value ==
        2);
}

TEST_CASE("the table of fights stops at its limit, and says so") {
  std::string steps;
  for (int fight = 0; fight < 200; ++fight) steps += R"({ fight = "Giant" },)";
  const Findings findings = run(kWasps + "stage = [{ days = 101, steps = [" + steps + "] }]", 1);
  CHECK(fights_in(findings).size() == kMostFightsTallied);
  REQUIRE(findings.warnings.size() == 1);
  CHECK_THAT(findings.warnings.front(), Catch::Contains("after day 100"));
}

TEST_CASE("a character's damage and empty-handed fights are counted") {
  // The first rest takes all four dice, which heal 32 at most.
  const Findings findings =
      run(kWasps + R"(stage = [{ steps = [{ fight = "Post" }, { hazard = "40" }, { rest = "1 h" },
      { fight = "Post" }, { fight = "Post" }, { fight = "Post" }] }])",
          10);
  const auto own = [&](const char* metric) {
    return estimate_in(findings, "by_character", {{"metric", metric}}).value;
  };
  CHECK(own("damage_dealt") == 200);
  CHECK(own("damage_taken") == 40);
  CHECK(own("healing_given") == 0);
  CHECK(own("fights_begun") == 4);
  CHECK(own("fights_with_nothing_left") == 0.75);
  CHECK(own("fights_without_dice") == 0.75);
}

TEST_CASE("scars are among the living, and come with the share alive") {
  // 6 past zero, of 24; and with no scar for a failed save, that is all.
  Workers workers(2);
  const Findings findings =
      compare(known_case("knockdown", {"revised.dying.scar_per_failure=0"}), 200, workers);
  const auto row =
      findings.tables.at("by_character").find({{"rules", "revised"}, {"metric", "scars_among_living"}});
  CHECK(row->number("estimate") == 0.25);
  CHECK(row->number("share_alive") ==
        Approx(1 - estimate_in(findings, "summary", {{"rules", "revised"}, {"metric", "death_rate"}}).value));
}

TEST_CASE("a party's damage and healing are shared out among those who gave them") {
  const Findings findings = run(R"(
    level = 5
    party = "fighter, cleric, warlock"
    rules = ["standard"]
    stage = [{ steps = [{ fight = "2 ogre" }, { fight = "2 ogre" }, { fight = "2 ogre" }] }])",
                                100);
  const auto summary = [&](const char* metric) {
    return estimate_in(findings, "summary", {{"metric", metric}}).value;
  };
  const auto own = [&](const char* name, const char* metric) {
    return estimate_in(findings, "by_character", {{"class", name}, {"metric", metric}}).value;
  };
  const auto healed_by = [&](const char* source) {
    return 3 * estimate_in(findings, "breakdown", {{"topic", "healing"}, {"item", source}}).value;
  };
  CHECK(sum_in(findings, "by_character", {{"metric", "damage_dealt"}}) ==
        Approx(summary("party_damage_per_round") * summary("rounds_per_fight") * summary("fights")));
  // Aid is a spell that adds hit points and heals no wound.
  CHECK(own("cleric", "healing_given") > 0);
  CHECK(own("cleric", "healing_given") <= healed_by("spell") + healed_by("feature") + healed_by("potion"));
  // Two slots do not last as nine do, and nobody has rested.
  CHECK(own("warlock", "fights_with_nothing_left") > own("cleric", "fights_with_nothing_left"));
  CHECK(own("warlock", "fights_without_dice") == 0);
}
