// Problems whose best answer follows from a little calculus, with noise like that of trials.
#include "sim/studies/optimiser.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "tests/support/catch.hpp"

using namespace respite;
using namespace respite::studies;

namespace {

using Kind = Objective::Kind;
using Values = std::vector<double>;
using Truth = std::function<Values(const Choice&)>;

constexpr std::uint64_t kTrials = 10'000;
/// From 0 to 1 in hundredths, and written as 0.
const Knob kShare{101, true, 0};

double share(const Choice& choice, std::size_t knob) { return static_cast<double>(choice[knob]) / 100; }

/// One trial has a standard deviation of `noise`, so the check's standard error is a hundredth of that.
Optimum best(const std::vector<Knob>& knobs, const std::vector<Objective>& objectives, double noise,
             const Truth& truth, std::uint64_t* spent = nullptr) {
  const int seed = GENERATE(1, 2);
  std::mt19937_64 dice(seed);
  const auto play = [&](const std::vector<Choice>& choices, const Round& round) {
    const double error = noise / std::sqrt(static_cast<double>(round.trials));
    std::vector<Figures> all;
    for (const Choice& choice : choices) {
      if (spent != nullptr) *spent += round.trials;
      Figures& figures = all.emplace_back();
      for (double value : truth(choice)) {
        // Twelve uniform numbers sum to nearly a normal one.
        for (int i = 0; i < 12; ++i) value += error * (static_cast<double>(dice() % 1001) / 1000 - 0.5);
        figures.push_back({value, value - 1.96 * error, value + 1.96 * error});
      }
    }
    return std::optional(all);
  };
  return optimise(knobs, objectives, kTrials, seed, play).value();
}

}  // namespace

TEST_CASE("the optimiser follows the edge of a limit, and leaves alone what does not matter") {
  // In the circle x² + y² <= 0.5, x + y is highest at (0.5, 0.5), where it is 1. Without it, at (1, 1).
  std::uint64_t spent = 0;
  const Optimum optimum = best(
      {kShare, kShare, {101, true, 30}, {3, false, 1}},
      {{.most = 0.5, .figures = {0}}, {.kind = Kind::highest, .figures = {1}}, {.kind = Kind::least_change}},
      0.3,
      [](const Choice& c) {
        return Values{std::pow(share(c, 0), 2) + std::pow(share(c, 1), 2), share(c, 0) + share(c, 1)};
      },
      &spent);
  CAPTURE(optimum.best);
  CHECK(std::hypot(share(optimum.best, 0), share(optimum.best, 1)) <= std::sqrt(0.5));
  CHECK(share(optimum.best, 0) + share(optimum.best, 1) > 0.96);
  CHECK(optimum.best[2] == 30);
  CHECK(optimum.best[3] == 1);
  CHECK(optimum.without[0] == Choice{100, 100, 30, 1});
  CHECK(optimum.without[1] == Choice{0, 0, 30, 1});
  CHECK(spent < 11 * kTrials);
}

TEST_CASE("the least change that meets a limit turns the strongest knob, far enough to be sure") {
  // x + 2y + z / 2 >= 1 needs y = 0.5, and each standard error of margin another 0.005.
  const Optimum optimum =
      best({kShare, kShare, kShare}, {{.least = 1, .figures = {0}}}, 1,
           [](const Choice& c) { return Values{share(c, 0) + 2 * share(c, 1) + share(c, 2) / 2}; });
  CAPTURE(optimum.best);
  CHECK(optimum.best[0] + optimum.best[2] == 0);
  CHECK(share(optimum.best, 1) == Approx(0.52).margin(0.015));
}

TEST_CASE("of two limits that cannot both be met the first is, and the other is met without it") {
  const Optimum optimum = best({kShare}, {{.most = 0.305, .figures = {0}}, {.least = 0.695, .figures = {0}}},
                               0, [](const Choice& c) { return Values{share(c, 0)}; });
  CHECK(optimum.best == Choice{30});
  CHECK(optimum.without[0] == Choice{70});
}

TEST_CASE("a wish over several figures is judged by the worst") {
  // The smaller of 3x and 1 - x is highest at a quarter. By size, the sign of the second makes no difference.
  const Optimum optimum = best({kShare}, {{.kind = Kind::highest, .by_size = true, .figures = {0, 1}}}, 0.3,
                               [](const Choice& c) { return Values{3 * share(c, 0), share(c, 0) - 1}; });
  CHECK(share(optimum.best, 0) == Approx(0.25).margin(0.021));
}

TEST_CASE("the optimiser finds the best of 6,561 lists of choices, and passes over what cannot be played") {
  // Each knob is best at its number modulo 3, but knob 1 cannot take that; its next best is 2.
  const Optimum optimum = best(std::vector<Knob>(8, {3, false, 0}), {{.kind = Kind::lowest, .figures = {0}}},
                               3, [](const Choice& c) {
                                 double cost = c[1] == 0 ? 1 : 0;
                                 for (std::size_t knob = 0; knob < c.size(); ++knob)
                                   cost += c[knob] == knob % 3 ? 0 : 1;
                                 return c[1] == 1 ? Values{} : Values{cost};
                               });
  CHECK(optimum.best == Choice{0, 2, 2, 0, 1, 2, 0, 1});
}
