#include "sim/studies/sweep.hpp"

#include <cmath>

#include "sim/harness/comparison.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/subjects.hpp"

using namespace respite;
using namespace respite::studies;
using namespace respite::testing;

namespace {

Findings swept(const Subject& subject, const std::vector<std::string>& keys, std::uint64_t trials,
               const SweepExtras& extras = {}) {
  Workers workers(2);
  std::vector<Axis> axes(keys.size());
  std::ranges::transform(keys, axes.begin(), parse_axis);
  return Sweep(subject, axes, trials, nullptr, workers, extras).play(workers);
}

stats::Estimate summed(const Findings& findings, std::vector<reports::Match> matches,
                       const char* metric = "death_rate") {
  matches.insert(matches.end(), {{"rules", "revised"}, {"metric", metric}});
  return estimate_in(findings, "sweep_summary", matches);
}

}  // namespace

TEST_CASE("a tier is the mean of its levels, and a step the difference of two means") {
  // A blow of 30, and a night that gives the level: (hp - 30 + level) / hp is left.
  const Subject subject = known_case("knockdown", {"stage.1.night=8 h", "revised.rests.long.spend_dice=0"});
  const Findings findings = swept(subject, {"level=2,4,5,17", "party.1.hp=50,100"}, 3, {"hp_left"});
  const auto left = [&](std::vector<reports::Match> matches) {
    return summed(findings, std::move(matches), "hp_left").value;
  };
  CHECK(left({{"tier", 1}, {"levels", "2 to 4"}, {"key", ""}, {"measure", "level"}}) ==
        Approx((0.46 + 0.73) / 2).margin(1e-3));
  CHECK(left({{"tier", 2}, {"key", ""}, {"measure", "difference"}}) ==
        Approx((0.5 + 0.75) / 2 - 1).margin(1e-3));
  CHECK(left({{"tier", 4}, {"from", 50}, {"to", 100}}) == Approx(0.87 - 0.74).margin(1e-3));
  CHECK(left({{"tier", ""}, {"from", 2}, {"to", 17}}) == Approx((0.3 + 0.15) / 2).margin(1e-3));
  CHECK_FALSE(findings.tables.at("sweep_summary").find({{"tier", 3}}));
}

TEST_CASE("cells that share all their luck tell no more than one") {
  const Findings findings = swept(known_case("knockdown"), {"level=1..4"}, 2000);
  const double one = 1.96 * std::sqrt(kRevisedDeath * (1 - kRevisedDeath) / 2000);
  // Four that were independent would halve it.
  CHECK(summed(findings, {{"tier", 1}, {"key", ""}}).half_width() > 0.7 * one);
  CHECK(summed(findings, {{"from", 1}, {"to", 4}}).half_width() < 0.1 * one);
}

TEST_CASE("the interval of a step is paired, and keeps its coverage") {
  // Scars of 7 kill as the standard rules do, and whoever they kill those of 10 kill too.
  constexpr int kRuns = 200;
  constexpr int kTrials = 210;
  const double truth = kRevisedDeath - kStandardDeath;
  int covered = 0;
  double width = 0;
  for (int seed = 1; seed <= kRuns; ++seed) {
    const Subject subject = known_case("knockdown", {}, {"revised"}, seed);
    const stats::Estimate step =
        summed(swept(subject, {"revised.dying.scar_per_failure=7,10"}, kTrials), {{"from", 7}});
    covered += static_cast<int>(step.low <= truth && truth <= step.high);
    width += step.half_width() / kRuns;
  }
  // 95%, less two standard errors of so many runs.
  CHECK(covered >= 0.92 * kRuns);
  CHECK(width == Approx(2.093 * std::sqrt(truth * (1 - truth) / kTrials)).epsilon(0.1));
}

TEST_CASE("a sweep's details are those of each cell's own run") {
  const Findings findings = swept(known_case("reference-fight"), {"party.1.ac=12,18"}, 30, {.details = true});
  Workers workers(2);
  const Findings run = harness::compare(known_case("reference-fight", {"party.1.ac=18"}), 30, workers);
  for (const std::string table : {"by_character", "by_fight"}) {
    const reports::Table cell = findings.tables.at("sweep_" + table).where({{"party.1.ac", 18}});
    reports::Table expected(cell.columns());
    expected.append(run.tables.at(table), {18});
    CHECK_FALSE(cell.empty());
    CHECK(cell == expected);
  }
  CHECK_THROWS_WITH(swept(known_case("knockdown"), {"party.1.hp=1..251"}, 1, {.details = true}),
                    Says("limit of 500"));
}
