#include <cmath>
#include <vector>

#include "tests/support/scripted_dice.hpp"

namespace respite {
namespace {

/// How many standard deviations the chi-squared statistic lies from its mean, for equally likely cells.
double unevenness(const std::vector<int>& counts) {
  double total = 0;
  for (const int count : counts) total += count;
  const double expected = total / static_cast<double>(counts.size());
  double statistic = 0;
  for (const int count : counts) statistic += (count - expected) * (count - expected) / expected;
  const auto freedom = static_cast<double>(counts.size() - 1);
  return (statistic - freedom) / std::sqrt(2 * freedom);
}

TEST_CASE("every face of a die is as likely as any other") {
  const int sides = GENERATE(4, 6, 8, 10, 12, 20, 100);
  Dice dice(Stream(1, sides));
  std::vector<int> counts(sides);
  for (int roll = 0; roll < 200'000; ++roll) ++counts.at(dice.roll(sides) - 1);
  CHECK(unevenness(counts) < 5);
}

TEST_CASE("several dice have the mean and variance of independent ones") {
  const int count = GENERATE(1, 2, 3, 8);
  constexpr int kRolls = 200'000;
  Dice dice(Stream(2, count));
  const double mean = count * 3.5;
  const double variance = count * 35.0 / 12;
  double sum = 0;
  double squares = 0;
  for (int roll = 0; roll < kRolls; ++roll) {
    const double deviation = dice.roll(count, 6) - mean;
    sum += deviation;
    squares += deviation * deviation;
  }
  CHECK(std::abs(sum / kRolls) < 4.5 * std::sqrt(variance / kRolls));
  CHECK(squares / kRolls == Approx(variance).epsilon(0.015));
}

TEST_CASE("no dice add up to the bonus alone") {
  Dice dice(Stream(3, 0));
  CHECK(dice.roll(0, 8) == 0);
  CHECK(dice.roll(Roll{.bonus = 7}) == 7);
}

TEST_CASE("neighbouring trials, branches, sections and rolls are independent") {
  const int neighbour = GENERATE(0, 1, 2, 3);
  std::vector<int> pairs(400);
  for (int trial = 0; trial < 100'000; ++trial) {
    const Stream stream(1, trial);
    Dice dice(stream.branch(Purpose::fight, 0));
    const int first = dice.roll(20);
    if (neighbour == 0) dice.seek(Stream(1, trial + 1).branch(Purpose::fight, 0));
    if (neighbour == 1) dice.seek(stream.branch(Purpose::fight, 1));
    if (neighbour == 2) dice.seek(stream.branch(Purpose::fight, 0), 1);
    ++pairs.at((first - 1) * 20 + dice.roll(20) - 1);
  }
  CHECK(unevenness(pairs) < 4.5);
}

TEST_CASE("a stream gives the same dice however many were rolled before") {
  const Stream stream = Stream(5, 9).branch(Purpose::trigger, 3);
  Dice fresh(stream);
  Dice used(Stream(5, 9));
  used.roll(40, 6);
  used.seek(stream);
  CHECK(used.roll(100, 1000) == fresh.roll(100, 1000));
}

TEST_CASE("a script refuses a face that is missing or not on the die") {
  Dice dice;
  Dice::Script script{9};
  dice.follow(&script);
  CHECK_THROWS_WITH(dice.roll(8), Says("no face 9"));
  CHECK(dice.roll(10) == 9);
  CHECK_THROWS_WITH(dice.roll(10), Says("no face left"));
}

}  // namespace
}  // namespace respite
