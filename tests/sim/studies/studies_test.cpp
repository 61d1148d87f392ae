// Each study on a case whose answer is known by construction.
#include <fmt/core.h>

#include "sim/harness/comparison.hpp"
#include "sim/studies/balance.hpp"
#include "sim/studies/curve.hpp"
#include "sim/studies/explain.hpp"
#include "sim/studies/precision.hpp"
#include "sim/studies/replay.hpp"
#include "sim/studies/sensitivity.hpp"
#include "sim/studies/sweep.hpp"
#include "sim/studies/tune.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/journals.hpp"
#include "tests/support/subjects.hpp"

using namespace respite;
using namespace respite::studies;
using namespace respite::testing;
using harness::find_metric;

namespace {

const Metric& death_rate() { return find_metric("death_rate"); }

std::vector<std::string> labels(const char* text) {
  const Axis axis = parse_axis(text);
  std::vector<std::string> all(axis.values.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = axis.label(i);
  return all;
}

}  // namespace

TEST_CASE("precision is reached at the same trial on any number of threads") {
  const auto on_threads = [](std::size_t threads) {
    Workers workers(threads);
    return compare_precisely(known_case("knockdown"), {death_rate(), 0.01}, workers);
  };
  const Findings findings = on_threads(1);
  CHECK(findings.tables == on_threads(3).tables);
  const double margin = estimate_in(findings, "differences", {{"metric", "death_rate"}}).half_width();
  CHECK(margin <= 0.01);
  CHECK(margin > 0.008);
}

TEST_CASE("intervals keep their coverage under precision", "[long]") {
  constexpr int kRuns = 1000;
  Workers workers(2);
  int covered = 0;
  for (int seed = 1; seed <= kRuns; ++seed) {
    const Findings findings =
        compare_precisely(known_case("knockdown", {}, {}, seed), {death_rate(), 0.03}, workers);
    const stats::Estimate estimate = estimate_in(findings, "differences", {{"metric", "death_rate"}});
    const double truth = kRevisedDeath - kStandardDeath;
    covered += static_cast<int>(estimate.low <= truth && truth <= estimate.high);
  }
  // 95%, less the one and a half standard errors of so many runs.
  CHECK(covered >= 0.94 * kRuns);
}

TEST_CASE("a metric with no events has not converged") {
  Workers workers(2);
  const Findings findings = compare_precisely(known_case("knockdown", {"stage.1.steps.1.hazard=\"1\""}),
                                              {death_rate(), 0.5, 5000}, workers);
  CHECK(findings.trials == 5000);
  CHECK_THAT(findings.warnings.at(0), Says("no events"));
}

TEST_CASE("an axis takes lists and ranges") {
  using Labels = std::vector<std::string>;
  CHECK(labels("level=1..3, 8") == Labels{"1", "2", "3", "8"});
  CHECK(labels("level=3..1") == Labels{"3", "2", "1"});
  CHECK(labels("x=-0.1..0.2:0.1") == Labels{"-0.1", "0", "0.1", "0.2"});
  CHECK(labels("party=\"fighter, cleric\",2 rogue") == Labels{"fighter, cleric", "2 rogue"});
  CHECK(labels("x=max(1, level),../a.toml,will-o'-wisp,b") ==
        Labels{"max(1, level)", "../a.toml", "will-o'-wisp", "b"});
  CHECK_THROWS_WITH(parse_axis("level"), Says("KEY=VALUES"));
  CHECK_THROWS_WITH(parse_axis("level=1,,2"), Says("missing"));
  CHECK_THROWS_WITH(parse_axis("level=1..3,2"), Says("twice"));
  CHECK_THROWS_WITH(parse_axis("x=0.5..1.5"), Says("needs a step"));
  CHECK_THROWS_WITH(parse_axis("x=1..9:0"), Says("above 0"));
  CHECK_THROWS_WITH(parse_axis("x=1..1000000000000"), Says("at most 10000 cells"));
  CHECK_THROWS_WITH(CellGrid({parse_axis("a=1..200"), parse_axis("b=1..200")}), Says("at most 10000 cells"));
}

TEST_CASE("a sweep") {
  // With a maximum of 18, scars of 3 need six failures, of 7 the standard three, and of 20 just one.
  const Subject subject = known_case("knockdown");
  const std::vector<Axis> axes{parse_axis("party.1.ac=10,20"),
                               parse_axis("revised.dying.scar_per_failure=3,7,20")};
  JournalsInMemory journals;
  Workers workers(2);
  Sweep sweep(subject, axes, 500, &journals, workers);
  const Findings findings = sweep.play(workers);

  SECTION("has in each cell the ordinary run") {
    const Findings run = harness::compare(
        known_case("knockdown", {"party.1.ac=20", "revised.dying.scar_per_failure=3"}), 500, workers);
    const reports::Table cell =
        findings.tables.at("sweep").where({{"party.1.ac", 20}, {"revised.dying.scar_per_failure", 3}});
    reports::Table expected(cell.columns());
    expected.append(run.tables.at("summary"), {20, 3});
    CHECK(cell == expected);
  }
  SECTION("reports a crossing only between cells that are clear") {
    const reports::Table crossings = findings.tables.at("crossings").where({{"metric", "death_rate"}});
    CHECK(crossings.size() == 2);
    CHECK(crossings.rows({{"from", 3}, {"to", 20}, {"direction", "up"}}).size() == 2);
  }
  SECTION("picks up after a kill in the middle of a line, and ends the same") {
    std::string& journal = journals.texts.begin()->second;
    journal.resize(journal.size() * 5 / 12);
    Sweep again(subject, axes, 500, &journals, workers);
    CHECK(again.finished_cells() == 2);
    CHECK(again.play(workers).tables == findings.tables);
    CHECK(Sweep(subject, axes, 500, &journals, workers).finished_cells() == 6);
    CHECK(Sweep(subject, axes, 501, &journals, workers).finished_cells() == 0);
  }
}

TEST_CASE("a clause that cannot matter gets 0") {
  Workers workers(2);
  const Findings findings = explain(known_case("knockdown"), 60, workers);
  const auto share = [&](const char* clause) {
    return estimate_in(findings, "explain", {{"clause", clause}, {"metric", "death_rate"}}).value;
  };
  // Nobody rests in this case.
  const std::vector<reports::Row> resting = findings.tables.at("explain").rows({{"group", "resting"}});
  REQUIRE_FALSE(resting.empty());
  for (const reports::Row& row : resting) CHECK(row.number("estimate") == 0);
  CHECK(share("resting") == 0);
  CHECK(share("dying") == share("total"));
  CHECK(share("total") > 0);
}

TEST_CASE("the clauses' shares sum to the run's difference") {
  const Subject subject = known_case("week-of-traps");
  Workers workers(2);
  const Findings findings = explain(subject, 40, workers);
  const Findings run = harness::compare(subject, 40, workers);
  for (const char* metric : {"death_rate", "hp_left", "hit_dice_left"}) {
    CAPTURE(metric);
    const auto share = [&](const char* clause) {
      return estimate_in(findings, "explain", {{"clause", clause}, {"metric", metric}}).value;
    };
    for (const char* group : {"resting", "dying"}) {
      CHECK(sum_in(findings, "explain", {{"group", group}, {"metric", metric}}) ==
            Approx(share(group)).margin(1e-9));
    }
    CHECK(share("resting") + share("dying") == Approx(share("total")).margin(1e-9));
    CHECK(share("total") == estimate_in(run, "differences", {{"metric", metric}}).value);
  }
}

TEST_CASE("the only clause that differs gets the whole difference, alone or left out") {
  const Subject subject = known_case("knockdown");
  const input::Node& revised = subject.documents().rule_sets[1].document;
  Workers workers(2);
  const Findings findings = explain(subject.with_rule_sets({{"before", revised}, {"after", revised}})
                                        .edited({input::parse_edit("after.dying.scar_per_failure=7")}),
                                    5000, workers);
  const stats::Estimate share =
      estimate_in(findings, "explain", {{"group", "dying"}, {"metric", "death_rate"}});
  CHECK(agrees(share, kStandardDeath - kRevisedDeath));
  for (const char* mode : {"alone", "left-out"}) {
    CHECK(estimate_in(findings, "explain_alone", {{"mode", mode}, {"metric", "death_rate"}}) == share);
  }
}

TEST_CASE("sensitivity ranks what matters, and marks the rest as noise") {
  Workers workers(2);
  const Findings findings = sensitivity(known_case("knockdown"), death_rate(), 3000, workers);
  const reports::Table table = findings.tables.at("sensitivity").where({{"metric", "death_rate"}});
  // If a natural 1 is one failure, a maximum of 18 ends at the second failure before three successes or a 20.
  const double one_failure = 0.45 * 0.45 * (1 + 2 * 0.5 + 3 * 0.25);
  const reports::Row natural_1 = table.find({{"setting", "revised.dying.natural_1_failures"}}).value();
  CHECK(agrees({natural_1.number("shift"), natural_1.number("shift_low"), natural_1.number("shift_high")},
               one_failure - kRevisedDeath));
  CHECK_FALSE(natural_1.flag("within_noise"));
  CHECK(table.row(0).text("rank") == "1");

  const std::vector<reports::Row> unmoved = table.rows({{"shift", 0}});
  REQUIRE(unmoved.size() > 5);
  for (const reports::Row& row : unmoved) CHECK((row.flag("within_noise") && row.text("rank").empty()));
}

TEST_CASE("a curve through a parabola is that parabola") {
  const std::vector<double> points{1, 2, 4, 7};
  const std::vector<double> weights = Curve(points).weights_at(5);
  double height = 0;
  for (std::size_t i = 0; i < points.size(); ++i) height += weights[i] * (points[i] * points[i] + 3);
  CHECK(height == Approx(28));
}

TEST_CASE("tune") {
  Workers workers(2);
  SECTION("recovers a planted whole number") {
    // A blow of 30 leaves a quarter of 40.
    const Findings findings =
        tune(known_case("knockdown"), {parse_range("party.1.hp=31..90"), find_metric("hp_left"), 0.25}, 3000,
             workers);
    CHECK(estimate_in(findings, "tune", {}).value == 40);
    CHECK(findings.tables.at("tune").row(0).number("check") == 0.25);
    CHECK(findings.tables.at("tune").row(0).flag("confirmed"));
  }
  SECTION("recovers the planted budget at which a rule set matches itself") {
    const Subject subject = known_case("reference-fight", {"stage.1.steps.1.fight=hard"});
    const input::Node& standard = subject.documents().rule_sets[0].document;
    const Findings findings =
        tune(subject.with_rule_sets({{"one", standard}, {"other", standard}}),
             {parse_range("encounters.scale=0.4..2.2"), find_metric("hp_left")}, 300, workers);
    const stats::Estimate scale = estimate_in(findings, "tune", {});
    CHECK(agrees(scale, 1));
    CHECK(scale.half_width() < 0.25);
  }
  SECTION("says when no value will do") {
    const Findings findings =
        tune(known_case("knockdown"), {parse_range("revised.dying.scar_per_failure=10..20"), death_rate()},
             500, workers);
    CHECK_FALSE(findings.tables.at("tune").row(0).flag("found"));
    CHECK(findings.tables.at("tune_points").size() == 9);
  }
  SECTION("refuses a setting that changes nothing") {
    CHECK_THROWS_WITH(tune(known_case("knockdown"),
                           {parse_range("standard.dying.scar_per_failure=1..9"), death_rate()}, 9, workers),
                      Says("changes nothing"));
  }
}

TEST_CASE("a replay ends in the state that the run tallied") {
  const Subject subject = known_case("convalescence");
  Workers workers(1);
  double tallied_before = 0;
  for (int trial = 1; trial <= 12; ++trial) {
    const Findings run = harness::compare(subject, trial, workers);
    const double tallied =
        52 * trial * estimate_in(run, "summary", {{"rules", "revised"}, {"metric", "hp_left"}}).value;
    const long hp = std::lround(tallied - std::exchange(tallied_before, tallied));
    const reports::Table story = replay(subject, trial).tables.at("replay").where({{"rules", "revised"}});
    CHECK_THAT(story.row(story.size() - 1).text("text"),
               Says(hp == 0 ? "is dead" : fmt::format("has {} of", hp)));
  }
}

TEST_CASE("the trial in which only the variant kills reads that way") {
  const Subject subject = known_case("knockdown");
  Workers workers(2);
  const input::Node named = harness::compare(subject, 200, workers).notes["worth_reading"].items().back();
  REQUIRE(named["kind"].text() == "only-variant");
  const reports::Table table = replay(subject, named["trial"].integer()).tables.at("replay");
  const std::vector<reports::Row> standard = table.rows({{"rules", "standard"}});
  const std::vector<reports::Row> revised = table.rows({{"rules", "revised"}});
  CHECK_THAT(standard.back().text("text"), Says("Hero has"));
  CHECK_THAT(revised.back().text("text"), Says("Hero is dead"));
}

TEST_CASE("balance runs the studies that apply, and names the others") {
  const Subject subject = known_case("convalescence");
  Workers workers(2);
  const Findings findings = balance(subject, death_rate(), 50, nullptr, workers);
  for (const char* table : {"summary", "sweep", "explain", "sensitivity", "replay"}) {
    CHECK(findings.tables.contains(table));
  }
  CHECK(findings.tables.at("sweep").distinct("quality").size() == 7);
  CHECK_THAT(findings.warnings.at(0), Says("tune was left out"));
  // Or the report would give one difference as two figures.
  CHECK(findings.tables.at("explain").row(0).number("trials") == 50);
}
