#include "sim/studies/classes.hpp"

#include <algorithm>

#include "sim/harness/comparison.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenarios.hpp"
#include "tests/support/subjects.hpp"

using namespace respite;
using namespace respite::harness;
using namespace respite::testing;

namespace {

// A trap takes 5 hit points, which the night gives back only under standard. So the rule costs each class 5
// over its maximum, and at level 1 that is the hit die and the Constitution modifier.
const std::string kTrap = R"(
level = 1
party = "2 rogue"
policy = "relentless"
exposure = 0
tactics = { first_aid = false }
rules = ["standard", { extends = "standard", name = "sleepless", rests.long.duration = "48 h", rests.short.duration = "24 h" }]
stage = [{ steps = [{ hazard = "5" }] }]
)";

Subject subject_of(const std::string& toml, const Edits& edits = {}) {
  static const scenario::Compiler kCompiler;
  return {kCompiler, documents_of(toml, edits)};
}

Findings ranked(const Subject& subject, const char* metric, std::uint64_t trials) {
  Workers workers(2);
  return studies::compare_classes(subject, find_metric(metric), trials, workers);
}

}  // namespace

TEST_CASE("the classes are ranked by what the rule costs each") {
  const Findings findings = ranked(subject_of(kTrap), "hp_left", 1000);
  const std::vector<reports::Row> rows = findings.tables.at("classes").rows({{"metric", "hp_left"}});
  REQUIRE(rows.size() == 12);
  for (const reports::Row& row : rows) {
    CAPTURE(row.text("class"));
    const int hp =
        subject_of(kTrap, {"party=" + row.text("class")}).plans().front().party.front().profile->hp;
    CHECK(row.number("estimate") == Approx(-5.0 / hp));
    // No range leaves out a place that the class may truly have.
    const auto worse = [&](const reports::Row& other) {
      return other.number("estimate") < row.number("estimate");
    };
    const auto as_bad = [&](const reports::Row& other) {
      return other.number("estimate") <= row.number("estimate");
    };
    CHECK(row.number("first_place") <= 1 + std::ranges::count_if(rows, worse));
    CHECK(row.number("last_place") >= std::ranges::count_if(rows, as_bad));
  }
  // A d6 against a d12.
  CHECK(rows.back().text("class") == "barbarian");
  CHECK(rows.back().number("first_place") > 2);
  CHECK(
      findings.tables.at("classes").find({{"class", "wizard"}, {"metric", "hp_left"}})->number("last_place") <
      12);
  CHECK(findings.tables.at("class_groups").find({{"kind", "rank"}})->text("favoured") == "front");
}

TEST_CASE("a class's figures are those of a run with it in the last place") {
  const std::string day = R"(
    level = 5
    party = "2 fighter"
    stage = [{ steps = [{ fight = "3 ogre" }, { rest = "10 min" }, { fight = "2 ogre" }] }])";
  const Findings findings = ranked(subject_of(day), "lost", 20);
  Workers workers(2);
  const Findings run = compare(subject_of(day, {"party=fighter, monk"}), 20, workers);
  const reports::Table& classes = findings.tables.at("classes");
  for (const char* metric : {"lost", "drops", "damage_dealt", "fights_with_nothing_left"}) {
    CHECK(classes.find({{"class", "monk"}, {"metric", metric}})->number("after") ==
          estimate_in(run, "by_character", {{"rules", "revised"}, {"class", "monk"}, {"metric", metric}})
              .value);
  }
  CHECK(classes.where({{"rests", "short"}}).distinct("class").size() == 3);
  for (const char* name : {"fighter", "monk", "warlock"})
    CHECK(classes.find({{"class", name}})->text("rests") == "short");
  CHECK(classes.find({{"class", "rogue"}})->text("rests") == "neither");
  CHECK(std::ranges::any_of(findings.not_simulated, [](const std::string& gap) {
    return gap.find("pact boon") != std::string::npos;
  }));
}
