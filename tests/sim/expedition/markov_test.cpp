// A small expedition under the revised rules, solved exactly from the rules' text.
#include <Eigen/SparseCore>

#include "tests/sim/expedition/trials.hpp"

namespace respite::expedition {
namespace {

constexpr int kLevel = 2;
constexpr int kMaximum = 10;
constexpr int kDays = 6;
constexpr int kTrials = 30'000;

const std::string kScenario = R"(
exposure = 0
afterwards = false
tactics.hit_dice = "until-full"
party = [{ level = 2, hit_die = "d4", con = 10, hp = 10, ac = 10 }]
stage = [{ days = 6, quality = { squalid = 2, modest = 1, wealthy = 1 }, steps = [{ hazard = "1d8" }] }]
)";

/// The dead have a maximum of 0.
struct State {
  int hp = 0;
  int maximum = 0;
  int dice = 0;

  [[nodiscard]] int index() const { return (hp * (kMaximum + 1) + maximum) * (kLevel + 1) + dice; }
};
constexpr int kStates = (kMaximum + 1) * (kMaximum + 1) * (kLevel + 1);

State state_at(int index) {
  return {index / (kLevel + 1) / (kMaximum + 1), index / (kLevel + 1) % (kMaximum + 1), index % (kLevel + 1)};
}

/// One day's moves from one state.
struct Moves {
  std::vector<Eigen::Triplet<double>>& all;
  int from;

  void end_in(State state, double chance) const { all.emplace_back(state.index(), from, chance); }

  void spend_dice(State state, double chance) const {
    if (state.dice == 0 || state.hp == state.maximum) return end_in(state, chance);
    for (int face = 1; face <= 4; ++face)
      spend_dice({std::min(state.hp + face, state.maximum), state.maximum, state.dice - 1}, chance / 4);
  }

  void sleep(State state, double chance) const {
    // Squalid, Modest and Wealthy nights.
    for (const auto& [recovered, share] : {std::pair{0, 0.5}, {1, 0.25}, {2, 0.25}})
      spend_dice({std::min(state.hp + kLevel, state.maximum), state.maximum,
                  std::min(state.dice + recovered, kLevel)},
                 chance * share);
  }

  void take(State state, int damage, double chance) const {
    if (damage < state.hp) return sleep({state.hp - damage, state.maximum, state.dice}, chance);
    const int maximum = state.maximum - (damage - state.hp);
    // With a maximum of 10 or less any failure kills: a 20, or three successes in a row, must come first.
    const double lives = maximum > 0 ? 0.05 + 0.5 * (0.05 + 0.5 * 0.55) : 0;
    end_in({}, chance * (1 - lives));
    if (lives > 0) sleep({1, maximum, state.dice}, chance * lives);
  }
};

TEST_CASE("the simulation agrees with the exact Markov chain, day by day") {
  std::vector<Eigen::Triplet<double>> moves{{0, 0, 1}};
  for (int index = 0; index < kStates; ++index) {
    const State state = state_at(index);
    if (state.hp < 1 || state.hp > state.maximum) continue;
    for (int damage = 1; damage <= 8; ++damage) Moves{moves, index}.take(state, damage, 1.0 / 8);
  }
  Eigen::SparseMatrix<double> day(kStates, kStates);
  day.setFromTriplets(moves.begin(), moves.end());

  std::vector<std::vector<int>> seen(kDays, std::vector<int>(kStates));
  Expedition expedition(testing::plan_of(kScenario, "revised"));
  for (int trial = 0; trial < kTrials; ++trial) {
    const Outcome& outcome = expedition.play(1, static_cast<std::uint64_t>(trial));
    for (int night = 0; night < kDays; ++night) {
      const MemberState& hero = outcome.after_day(std::min(night, outcome.days - 1))[0];
      ++seen[night][State{hero.hp, hero.max_hp, hero.hit_dice_left}.index()];
    }
  }

  Eigen::VectorXd chances = Eigen::VectorXd::Unit(kStates, State{kMaximum, kMaximum, kLevel}.index());
  for (int night = 0; night < kDays; ++night) {
    chances = day * chances;
    REQUIRE(chances.sum() == Approx(1));
    for (int index = 0; index < kStates; ++index) {
      const double expected = chances[index] * kTrials;
      INFO("night " << night + 1 << ", state " << index);
      CHECK(seen[night][index] == Approx(expected).margin(expected > 0 ? 4.5 * std::sqrt(expected) + 3 : 0));
    }
  }
  CHECK(chances[0] > 0.1);
}

}  // namespace
}  // namespace respite::expedition
