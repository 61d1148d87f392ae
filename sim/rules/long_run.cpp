#include "sim/rules/long_run.hpp"

#include <Eigen/LU>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace respite::rules {
namespace {

constexpr auto kQualities = static_cast<Eigen::Index>(count_of<Quality>);
constexpr std::size_t kMostNightsAveraged = 10'000;

// The share of time in each state. Restarting the chain very rarely gives one answer even if it cycles or
// can be trapped, where solving for a stationary vector would not.
Eigen::VectorXd time_in_each(const Eigen::MatrixXd& moves, const Eigen::VectorXd& start) {
  constexpr double kRestart = 1e-10;
  const Eigen::MatrixXd system =
      Eigen::MatrixXd::Identity(moves.rows(), moves.cols()) - (1 - kRestart) * moves.transpose();
  const Eigen::VectorXd time = system.partialPivLu().solve(start).cwiseMax(0);
  return time / time.sum();
}

using Tonight = EnumMap<Factor, const Odds*>;

// Visits each set of ratings that can be drawn, with its chance; some twice.
template <class Visit>
void for_each_draw(const Setting& setting, const Tonight& odds, const Visit& visit) {
  const double together = setting.alike ? 1 : setting.correlation;
  for (double luck = 0; luck < 1 && together > 0;) {
    Ratings ratings;
    double next = 1;
    for (const Factor factor : values_of<Factor>) {
      ratings[factor] = odds[factor]->pick(luck);
      next = std::min(next, odds[factor]->at_most(ratings[factor]));
    }
    visit(ratings, together * (next - luck));
    luck = next;
  }
  for (const Quality food : values_of<Quality>) {
    for (const Quality shelter : values_of<Quality>) {
      const double both =
          (1 - together) * odds[Factor::food]->chance(food) * odds[Factor::shelter]->chance(shelter);
      if (both == 0) continue;
      for (const Quality medical : values_of<Quality>) {
        visit(Ratings{{food, shelter, medical}}, both * odds[Factor::medical]->chance(medical));
      }
    }
  }
}

/// The ratings of the factors that are chains, as one number.
class Memory {
 public:
  explicit Memory(const Setting& setting) : setting_(setting) {
    for (const Factor factor : values_of<Factor>) {
      if (course(factor).after.empty()) continue;
      stride_[factor] = states_;
      states_ *= kQualities;
    }
  }

  [[nodiscard]] Eigen::Index states() const { return states_; }
  [[nodiscard]] Eigen::Index state_of(Ratings ratings) const {
    Eigen::Index state = 0;
    for (const Factor factor : values_of<Factor>) state += stride_[factor] * (rating(ratings[factor]) - 1);
    return state;
  }
  /// A `state` below 0 is the first night.
  [[nodiscard]] Tonight odds(Eigen::Index state, std::size_t night) const {
    Tonight odds;
    for (const Factor factor : values_of<Factor>) {
      const Course& its = course(factor);
      odds[factor] = state >= 0 && stride_[factor] > 0 ? &its.after[state / stride_[factor] % kQualities]
                                                       : &its.nights[night % its.nights.size()];
    }
    return odds;
  }
  [[nodiscard]] std::size_t period() const {
    std::size_t nights = 1;
    for (const Factor factor : values_of<Factor>) nights = std::lcm(nights, course(factor).nights.size());
    return std::min(nights, kMostNightsAveraged);
  }

 private:
  [[nodiscard]] const Course& course(Factor factor) const {
    return setting_.courses[setting_.alike ? Factor::food : factor];
  }

  const Setting& setting_;
  EnumMap<Factor, Eigen::Index> stride_;
  Eigen::Index states_ = 1;
};

}  // namespace

LongRun long_run(const Setting& setting) {
  const Memory memory(setting);
  Eigen::MatrixXd moves = Eigen::MatrixXd::Zero(memory.states(), memory.states());
  Eigen::VectorXd start = Eigen::VectorXd::Zero(memory.states());
  for_each_draw(setting, memory.odds(-1, 0),
                [&](Ratings ratings, double chance) { start(memory.state_of(ratings)) += chance; });
  for (Eigen::Index state = 0; state < memory.states(); ++state) {
    for_each_draw(setting, memory.odds(state, 0),
                  [&](Ratings ratings, double chance) { moves(state, memory.state_of(ratings)) += chance; });
  }
  const Eigen::VectorXd time = time_in_each(moves, start);

  LongRun mix;
  const std::size_t period = memory.period();
  for (Eigen::Index state = 0; state < memory.states(); ++state) {
    for (std::size_t night = 0; night < period && time(state) > 0; ++night) {
      for_each_draw(setting, memory.odds(state, night), [&](Ratings ratings, double chance) {
        const double share = time(state) * chance / static_cast<double>(period);
        for (const Factor factor : values_of<Factor>) mix.factors[factor][ratings[factor]] += share;
        mix.wounded[overall(ratings, true)] += share;
        mix.unwounded[overall(ratings, false)] += share;
      });
    }
  }
  return mix;
}

Weights long_run(std::span<const Odds> after, const Weights& start) {
  Eigen::MatrixXd moves(kQualities, kQualities);
  for (Eigen::Index from = 0; from < kQualities; ++from) {
    for (const Quality to : values_of<Quality>) moves(from, rating(to) - 1) = after[from].chance(to);
  }
  const Eigen::VectorXd time =
      time_in_each(moves, Eigen::Map<const Eigen::VectorXd>(start.values.data(), kQualities));
  // What is left of the restarts is no part of the answer, and neither are the last bits of the solver.
  constexpr double kSteps = 1e8;
  Weights mix;
  for (const Quality quality : values_of<Quality>)
    mix[quality] = std::round(time(rating(quality) - 1) * kSteps) / kSteps;
  return mix;
}

}  // namespace respite::rules
