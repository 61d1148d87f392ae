// The 95% intervals must cover known values at least 93% of the time, however rare the events.
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <random>

#include "sim/stats/histogram.hpp"
#include "sim/stats/joint_moments.hpp"
#include "tests/support/catch.hpp"

using namespace respite::stats;

namespace {

constexpr int kRuns = 1000;
constexpr std::size_t kTrials = 2 * Block::kRows;
constexpr double kLeastCoverage = 0.93;

/// Deaths and fights under one rule set, then under another.
using Trial = std::array<Value, 4>;

class Chance {
 public:
  double uniform() { return static_cast<double>(words_() >> 11) * 0x1p-53; }
  bool happens(double chance) { return uniform() < chance; }
  Value between(Value least, Value most) { return least + static_cast<Value>(words_() % (most - least + 1)); }
  /// One death, or with chance `wipes` all four.
  Value deaths(double wipes) { return happens(wipes) ? 4 : 1; }

 private:
  std::mt19937_64 words_{1};
};

JointMoments tally(const std::vector<Term>& terms, const std::function<Trial()>& play) {
  JointMoments moments(4);
  moments.track(terms);
  Block block(4);
  while (moments.trials() < kTrials) {
    for (std::size_t row = 0; row < Block::kRows; ++row) block.set(row, 0, play());
    moments.add(block, Block::kRows);
  }
  return moments;
}

double coverage(const std::vector<Term>& terms, double truth, const std::function<Trial()>& play) {
  int covered = 0;
  for (int run = 0; run < kRuns; ++run) {
    const Estimate estimate = interval(*tally(terms, play).evidence(terms));
    covered += static_cast<int>(estimate.low <= truth && truth <= estimate.high);
  }
  return static_cast<double>(covered) / kRuns;
}

const Scale kShareOfFour{.factor = 0.25};
const Scale kPerFight{.step = 4};

}  // namespace

TEST_CASE("intervals cover rare and clustered events") {
  const double events = GENERATE(0.3, 2.0, 10.0, 100.0);
  const double wipes = GENERATE(0.2, 1.0);
  CAPTURE(events, wipes);
  const double rate = events / kTrials;
  const double deaths = rate * (1 + 3 * wipes);
  Chance chance;
  // The first rule set adds `events` to those that both share. Trials have 1 to 5 fights, or 2 to 6.
  const auto play = [&](double shared_rate) {
    return [&chance, rate, wipes, shared_rate]() -> Trial {
      const double draw = chance.uniform();
      const Value dead = draw < rate + shared_rate ? chance.deaths(wipes) : 0;
      const Value fights = chance.between(1, 5);
      return {dead, fights, draw < shared_rate ? dead : 0, fights + 1};
    };
  };

  CHECK(coverage({{0, {}, kShareOfFour}}, deaths / 4, play(0)) >= kLeastCoverage);
  CHECK(coverage({{0, 1, kPerFight}}, deaths / 3, play(0)) >= kLeastCoverage);
  CHECK(coverage({{0, {}, kShareOfFour}, {2, {}, kShareOfFour, -1}}, deaths / 4, play(rate)) >=
        kLeastCoverage);
  CHECK(coverage({{0, 1, kPerFight}, {2, 3, kPerFight, -1}}, 2 * deaths / 3 - deaths / 4, play(rate)) >=
        kLeastCoverage);
}

TEST_CASE("intervals cover a paired difference whose rare events go both ways") {
  const double events = GENERATE(0.3, 2.0, 10.0);
  const double rate = events / kTrials;
  Chance chance;
  const auto play = [&]() -> Trial { return {chance.happens(rate) ? 4U : 0U, 1, chance.happens(rate), 1}; };
  CHECK(coverage({{0, {}, kShareOfFour}, {2, {}, kShareOfFour, -1}}, 0.75 * rate, play) >= kLeastCoverage);
}

TEST_CASE("the interval of a common outcome is no wider than it need be") {
  const Estimate estimate = interval({.value = 0.5, .variance = 1e-6, .trials = 1e4, .least = 0, .most = 1});
  CHECK(estimate.half_width() == Approx(1.96e-3).epsilon(0.03));
}

TEST_CASE("a yes-or-no outcome gets the Clopper-Pearson interval") {
  const Estimate none = interval(Moments{}.mean(1000, {}));
  CHECK(none.value == 0);
  CHECK(none.low == 0);
  CHECK(none.high == Approx(1 - std::pow(0.025, 1e-3)));

  const Estimate all = interval(Moments{10, 10}.mean(10, {}), 0.99);
  CHECK(all.low == Approx(std::pow(0.005, 0.1)));
  CHECK(all.high == 1);

  CHECK(interval(Moments{1, 1}.mean(10, {})).low == Approx(1 - std::pow(0.975, 0.1)));
}

TEST_CASE("ten billion trials of the largest value overflow nothing") {
  constexpr Value kLargest = std::numeric_limits<Value>::max();
  const std::vector<Term> terms{{0, {}, {.step = 1}}};
  JointMoments moments(1);
  moments.track(terms);
  Block block(1);
  for (std::size_t row = 0; row < Block::kRows; ++row)
    block.set(row, 0, std::array{row % 2 == 0 ? kLargest : 0});
  moments.add(block, Block::kRows);
  while (moments.trials() < 10'000'000'000) moments.merge(JointMoments(moments));

  const Estimate estimate = interval(*moments.evidence(terms));
  const double half = kLargest / 2.0;
  CHECK(estimate.value == half);
  CHECK(estimate.half_width() == Approx(1.96 * half / std::sqrt(moments.trials())).epsilon(0.01));
  CHECK(interval(Moments{}.mean(10'000'000'000, {})).high == Approx(-std::log(0.025) / 1e10));
}

TEST_CASE("tallies merge to the same sums in either order") {
  const std::vector<Term> terms{{0, 1, kPerFight}, {2, 3, kPerFight, -1}};
  Chance chance;
  const auto play = [&]() -> Trial { return {chance.between(0, kWhole), 3, chance.between(0, 9), 2}; };
  const JointMoments first = tally(terms, play);
  const JointMoments second = tally(terms, play);
  JointMoments forwards = first;
  forwards.merge(second);
  JointMoments backwards = second;
  backwards.merge(first);
  CHECK(forwards == backwards);
  CHECK(forwards.trials() == 2 * kTrials);
}

TEST_CASE("a ratio with nothing below the line has no estimate") {
  const std::vector<Term> terms{{0, 1, kPerFight}};
  CHECK_FALSE(tally(terms, [] { return Trial{}; }).evidence(terms));
}

TEST_CASE("quantile intervals cover when the members of a party fare alike") {
  const double share = GENERATE(0.1, 0.5, 0.9);
  const int trials = GENERATE(5, 100);
  const double truth = std::ceil(share * 999) - 1;
  Chance chance;
  int covered = 0;
  for (int run = 0; run < kRuns; ++run) {
    Histogram histogram(998);
    for (int trial = 0; trial < trials; ++trial) histogram.add(chance.between(0, 998), 4);
    const Estimate estimate = histogram.quantile(Quantile::of(share, trials));
    covered += static_cast<int>(estimate.low <= truth && truth <= estimate.high);
  }
  CAPTURE(share, trials);
  CHECK(covered >= kLeastCoverage * kRuns);
}

TEST_CASE("a quantile is the least value with that share at or below it") {
  Histogram histogram(20);
  for (std::size_t value = 1; value <= 10; ++value) histogram.add(value);
  CHECK(histogram.quantile(Quantile::of(0.1, 10)).value == 1);
  CHECK(histogram.quantile(Quantile::of(0.5, 10)).value == 5);
  CHECK(histogram.quantile(Quantile::of(0.9, 10)).value == 9);
}

TEST_CASE("a histogram's counts may be of any size") {
  Histogram histogram(2);
  Histogram other(2);
  for (int i = 0; i < 70'000; ++i) histogram.add(0);
  other.add(0, 65'535);
  other.add(2, 10'000'000'000);
  histogram.merge(other);
  CHECK(histogram.total() == 10'000'135'535);
  CHECK(histogram.quantile(Quantile::of(1.35e-5, 1e10)).value == 0);
  CHECK(histogram.quantile(Quantile::of(1.36e-5, 1e10)).value == 2);
}
