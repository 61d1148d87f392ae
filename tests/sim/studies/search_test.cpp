// Searches of scenarios whose best answer follows from arithmetic.
#include "sim/studies/search.hpp"

#include "sim/harness/comparison.hpp"
#include "sim/input/formats.hpp"
#include "sim/rules/rule_set.hpp"
#include "sim/studies/rule_file.hpp"
#include "sim/studies/search_space.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/subjects.hpp"

using namespace respite;
using namespace respite::studies;
using namespace respite::testing;

namespace {

using Words = std::vector<std::string>;

constexpr const char* kPoor = "revised.rests.long.hit_points.poor";
constexpr const char* kWealthy = "revised.rests.long.hit_points.wealthy";

/// A hero of level 3 goes to bed with 60 of 100 hit points, and wakes with all of them under `standard`.
/// Under `revised` there are no dice, so it is 60 and what the night gives: as written, 3.
Subject one_night() {
  return known_case("knockdown", {"party.1.hp=100", "stage.1.steps.1.hazard=\"40\"", "stage.1.night=8 h",
                                  "revised.rests.long.spend_dice=0", "revised.rests.long.hit_points.poor=3",
                                  "revised.rests.long.hit_points.wealthy=3"});
}

SearchGoal goal(const char* text) { return parse_goal(text, harness::builtin_metrics(), "standard"); }

std::string value_in(const Findings& findings, const char* option, const char* setting) {
  return findings.tables.at("search_settings")
      .find({{"option", option}, {"setting", setting}})
      .value()
      .text("value");
}

std::string verdict_in(const Findings& findings, const char* option, int number) {
  return findings.tables.at("search").find({{"option", option}, {"goal", number}}).value().text("verdict");
}

}  // namespace

TEST_CASE("a goal reads as it is said") {
  const SearchGoal near =
      goal("deaths per 100 fights within 1 of standard at levels 3, 7 and 13 with quality=poor");
  CHECK(near.metric.name == "deaths_per_100_fights");
  CHECK((near.objective.least == -1 && near.objective.most == 1 && near.origin == Origin::baseline));
  REQUIRE(near.conditions.size() == 2);
  CHECK(near.conditions[0].key == "level");
  CHECK(near.conditions[0].values == std::vector<input::Node>{3, 7, 13});

  const SearchGoal gap = goal("The widest gap in progress between quality poor and wealthy, at level 1..3");
  CHECK((gap.objective.kind == Objective::Kind::highest && gap.objective.by_size));
  CHECK(gap.between.value().values == std::vector<input::Node>{"poor", "wealthy"});
  CHECK(gap.conditions.at(0).values.size() == 3);

  const SearchGoal floor = goal("progress at most 2% below as written at party \"fighter, cleric\"");
  CHECK((floor.objective.least == -0.02 && floor.objective.most == kNoLimit &&
         floor.origin == Origin::written));
  CHECK(floor.conditions.at(0).values.size() == 1);
  CHECK(goal("downtime_days at least 7").objective.least == 7);
  CHECK(goal("lost at least 1% below standard").objective.most == -0.01);
  CHECK(goal("least change").objective.kind == Objective::Kind::least_change);
}

TEST_CASE("a goal that makes no sense is refused with the cause") {
  const auto [text, cause] = GENERATE(table<const char*, const char*>({
      {"", "expected a metric"},
      {"progres at most 5%", "progress"},
      {"progress", "say what is wanted"},
      {"progress within 2 of standard", "did you mean 2%"},
      {"drops within 10% of standard", "not a share"},
      {"drops within 0 of standard", "above 0"},
      {"drops within 1 standard", "expected \"of\""},
      {"drops within", "number is missing"},
      {"drops at most gritty", "the baseline (standard)"},
      {"drops at most 1 at least 0", "one limit"},
      {"fewest drops at", "a key and its values"},
      {"fewest drops between level 1 and 2", "gap, rise or fall"},
      {"widest gap in drops between level 1", "gap, rise or fall"},
      {"gap in drops between level 1 and 2 at least standard", "no direction"},
  }));
  CHECK_THROWS_WITH(goal(text), Says(cause));
}

TEST_CASE("a range gets round steps, and the value that is written") {
  const Subject subject = known_case("knockdown", {"revised.dying.scar_from_leftover=0.333"});
  const SearchSetting shares = setting_of("revised.dying.scar_from_leftover=0..1", subject);
  CHECK(shares.axis.values.size() == 102);
  CHECK(shares.axis.label(shares.knob.written.value()) == "0.333");
  CHECK(setting_of("party.1.hp=11..300", subject).axis.values.size() == 290);
  const SearchSetting unwritten = setting_of("tactics.healing=never,at-zero", subject);
  CHECK_FALSE(unwritten.knob.ordered);
  CHECK(unwritten.written == "at-zero");
}

TEST_CASE("a search finds the rule that arithmetic gives, and its file plays to the same figures") {
  // A Poor night must give 15, to wake within 25.5% of 100. The rise is widest if a Wealthy one gives the
  // most.
  const Search search{
      {std::string(kPoor) + "=0..30", std::string(kWealthy) + "=0..30", "revised.dying.dc=5..15"},
      {"hp_left within 25.5% of standard at quality poor",
       "widest rise in hp_left between quality poor and wealthy"}};
  const Subject subject = one_night();
  Workers workers(2);
  const Findings findings = find_rule(subject, search, 2000, workers);
  CHECK(value_in(findings, "found", kPoor) == "15");
  CHECK(value_in(findings, "found", kWealthy) == "30");
  CHECK(value_in(findings, "found", "revised.dying.dc") == "10");
  CHECK(value_in(findings, "without goal 1", kPoor) == "0");
  CHECK(verdict_in(findings, "found", 1) == "met");
  CHECK(verdict_in(findings, "as written", 1) == "missed");
  CHECK(estimate_in(findings, "search", {{"option", "found"}, {"goal", 2}}).value == Approx(0.15));

  const input::Node file = input::parse_toml(findings.texts.at("tuned.toml"), "tuned.toml");
  CHECK(file["extends"].text() == "revised");
  const Subject again =
      subject.with_rule_sets({subject.documents().rule_sets[0], {"tuned", rules::resolve_rule_set(file)}})
          .edited({{"quality", "poor"}});
  CHECK(estimate_in(harness::compare(again, 2000, workers), "differences", {{"metric", "hp_left"}}) ==
        estimate_in(findings, "search", {{"option", "found"}, {"goal", 1}}));
}

TEST_CASE("goals that cannot both be met show the trade-off, on any number of threads") {
  // The first needs 20 or more, and the second 10 or less.
  const Search search{{std::string(kPoor) + "=0..30:5"},
                      {"hp_left at least 78% at quality poor", "hp_left at most 72% at quality poor"}};
  Workers workers(3);
  const Findings findings = find_rule(one_night(), search, 400, workers);
  CHECK(value_in(findings, "found", kPoor) == "20");
  CHECK(verdict_in(findings, "found", 2) == "missed");
  CHECK(verdict_in(findings, "without goal 1", 2) == "met");
  Workers one(1);
  CHECK(find_rule(one_night(), search, 400, one).tables == findings.tables);
}

TEST_CASE("a search refuses what it cannot do, before it plays") {
  const auto refusal = [](const Words& settings, const Words& goals, const char* cause) {
    Workers workers(1);
    CHECK_THROWS_WITH(find_rule(one_night(), {settings, goals}, harness::kMaxTrials, workers), Says(cause));
  };
  refusal({}, {"least lost"}, "needs something to vary");
  refusal({"party.1.ac=1..9"}, {"least change"}, "a goal about a metric");
  refusal({"party.1.ac=1..9"}, {"most progress"}, "no fights");
  refusal({"party.1.ac=1..9"}, {"least lost at party.1.ac 3"}, "both a setting and a condition");
  refusal({"party.1.ac=1..9"}, {"least lost at party.1.hp 1..41"}, "at most 40 conditions");
  refusal({"party.1.ac=1..9"}, Words(9, "least lost"), "8 goals");
  refusal({"party.1.ac=1..9", "party.1.ac=1,2"}, {"least lost"}, "varied twice");
  refusal({"party.1.ac=9"}, {"least lost"}, "only one value");
  refusal({"standard.dying.dc=5..15"}, {"least lost"}, "changes nothing");
  refusal({"revised.dying.dcc=5..15"}, {"least lost"}, "dcc");
}

TEST_CASE("a rule set that no built-in one can be changed into is written whole") {
  input::Node document = rules::load_rule_set("standard");
  document.find("rests")->erase("long");
  const input::Node file = input::parse_toml(rule_file({"sleepless", document}), "file");
  CHECK_FALSE(file.has("extends"));
  CHECK(file["rests"] == document["rests"]);
}

TEST_CASE("players find the one habit that helps, and the difference is given under it") {
  // The hero is 1 hit point short of 24, so a die is wasteful; spending it gives that point back, under the
  // one rule set that has a rest of 10 minutes.
  const Subject subject = known_case(
      "knockdown", {"tactics.hit_dice=no-waste", R"(stage.1.steps=[{ hazard = "1" }, { rest = "10 min" }])"});
  Workers workers(2);
  const Findings findings = find_play(subject, {.goals = {"most hp_left"}}, 1000, workers);
  std::vector<Words> changes;
  for (const reports::Row& row : findings.tables.at("players_settings").rows()) {
    if (row.text("value") != row.text("written"))
      changes.push_back({row.text("rules"), row.text("setting"), row.text("value")});
  }
  CHECK(changes == std::vector<Words>{{"revised", "tactics.hit_dice", "until-full"}});
  const auto difference = [&](const char* play) {
    return estimate_in(findings, "players_differences", {{"play", play}, {"metric", "hp_left"}}).value;
  };
  CHECK(difference("as written") == Approx(0).margin(1e-9));
  CHECK(difference("best") == Approx(1.0 / 24).epsilon(1e-3));
  CHECK(difference("change") == Approx(1.0 / 24).epsilon(1e-3));
  CHECK_THROWS_WITH(find_play(subject, {{"revised.dying.dc=5..15"}}, 9, workers),
                    Says("do not choose the rules"));
}
