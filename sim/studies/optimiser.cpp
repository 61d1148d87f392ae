// A survey of the whole space, and then rounds of ever fewer choices on ever more trials. A surrogate fitted
// to all that has been played picks the choices of each round, and the answer is one that the last round
// played.
#include "sim/studies/optimiser.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <random>
#include <set>
#include <utility>

namespace respite::studies {
namespace {

struct Stage {
  std::size_t choices;
  /// Each choice gets the trials divided by this.
  std::uint64_t divisor;
  /// How far from the best so far it looks, as a share of a range.
  double reach;
};

// clang-format off
constexpr std::array<Stage, 12> kStages{{
    {48, 32, 1},
    {16, 32, 1}, {16, 32, 1}, {16, 32, 0.5}, {16, 32, 0.5},
    {12, 16, 0.3}, {12, 16, 0.3}, {12, 16, 0.2},
    {8, 8, 0.15}, {8, 8, 0.1}, {5, 4, 0.05}, {3, 2, 0.03}}};
// clang-format on
/// From this round on, the trials go only to choices that may well be the best.
constexpr std::size_t kFirstOfRace = 8;

constexpr double kNextObjective = 0.1;
/// Of a change to a number, the part that does not depend on how far it goes.
constexpr double kAnyChange = 0.5;
/// How far inside a limit, in standard errors of the check: enough to be seen there, and enough to be sure.
constexpr double kNeededMargin = 2;
constexpr double kSafeMargin = 3.5;
/// What a change costs even if nobody asked for few: so many standard errors of a wish, and a trace besides.
constexpr double kPriceInErrors = 1.25;
constexpr double kLeastPrice = 0.005;
constexpr std::size_t kKnobsForATurn = 6;
constexpr int kShortClimb = 120;
constexpr int kLongClimb = 1200;

double work_of(const Stage& stage) {
  return static_cast<double>(stage.choices) / static_cast<double>(stage.divisor);
}

/// Says how bad the surrogate expects a choice to be.
class Judge {
 public:
  /// `errors` are the figures' standard errors in the check.
  Judge(const std::vector<Knob>& knobs, std::vector<Objective> objectives, const Surrogate& model,
        std::vector<double> errors)
      : knobs_(knobs), objectives_(std::move(objectives)), model_(model), errors_(std::move(errors)) {}

  double operator()(const Choice& choice) const {
    const auto [known, is_new] = costs_.try_emplace(choice);
    if (is_new) known->second = cost(choice, model_.at(choice));
    return known->second;
  }

 private:
  [[nodiscard]] double cost(const Choice& choice, const std::vector<double>& values) const {
    double cost = 0;
    double unsafe = 0;
    double weight = 1;
    for (const Objective& objective : objectives_) {
      if (objective.kind != Objective::Kind::limit) continue;
      cost += (weight *= kNextObjective) * shortfall(objective, values, kNeededMargin);
      unsafe += shortfall(objective, values, kSafeMargin);
    }
    cost += (weight *= kNextObjective) * unsafe;
    // A change must gain more than the check could put down to chance.
    double price = 0;
    for (const Objective& objective : objectives_) {
      if (objective.kind == Objective::Kind::limit) continue;
      weight *= kNextObjective;
      if (objective.kind == Objective::Kind::least_change) {
        price += weight;
        continue;
      }
      cost += weight * worst(objective, values);
      price += weight * kPriceInErrors * errors_[objective.figures.front()] / spread(objective);
    }
    return cost + (price + weight * kLeastPrice) * change(choice);
  }

  [[nodiscard]] double shortfall(const Objective& objective, const std::vector<double>& values,
                                 double errors) const {
    double sum = 0;
    for (const std::size_t figure : objective.figures) {
      const double value = objective.by_size ? std::abs(values[figure]) : values[figure];
      // Between close limits, the safest place is the middle.
      const double margin =
          errors * std::min(errors_[figure], (objective.most - objective.least) / 2 / kSafeMargin);
      sum += std::max({objective.least + margin - value, value - objective.most + margin, 0.0});
    }
    return sum / spread(objective);
  }

  [[nodiscard]] double worst(const Objective& objective, const std::vector<double>& values) const {
    double worst = -kNoLimit;
    for (const std::size_t figure : objective.figures) {
      const double value = objective.by_size ? std::abs(values[figure]) : values[figure];
      worst = std::max(worst, objective.kind == Objective::Kind::lowest ? value : -value);
    }
    return worst / spread(objective);
  }

  /// Aims in different units are weighed by how far the knobs move them.
  [[nodiscard]] double spread(const Objective& objective) const {
    double sum = 0;
    for (const std::size_t figure : objective.figures) sum += model_.spread(figure);
    return sum / static_cast<double>(objective.figures.size());
  }

  [[nodiscard]] double change(const Choice& choice) const {
    double sum = 0;
    for (std::size_t i = 0; i < knobs_.size(); ++i) {
      const std::size_t written = knobs_[i].written.value_or(choice[i]);
      if (written != choice[i]) sum += std::lerp(knobs_[i].distance(written, choice[i]), 1, kAnyChange);
    }
    return sum;
  }

  const std::vector<Knob>& knobs_;
  std::vector<Objective> objectives_;
  const Surrogate& model_;
  std::vector<double> errors_;
  mutable std::map<Choice, double> costs_;
};

class Optimiser {
 public:
  Optimiser(const std::vector<Knob>& knobs, const std::vector<Objective>& objectives, std::uint64_t seed)
      : knobs_(knobs), objectives_(objectives), dice_(seed) {}

  std::optional<Optimum> run(std::uint64_t trials, const PlayRound& play) {
    double work = 0;
    for (const Stage& stage : kStages) work += work_of(stage);
    std::vector<Choice> last;
    for (std::size_t number = 0; number < kStages.size(); ++number) {
      const Stage& stage = kStages[number];
      const Round round{number, std::max<std::uint64_t>(trials / stage.divisor, 1), work_of(stage) / work};
      const std::vector<Choice> choices = seen_.empty() ? survey() : proposals(number);
      const std::optional<std::vector<Figures>> figures = play(choices, round);
      if (!figures) return std::nullopt;
      const double to_check = std::sqrt(static_cast<double>(round.trials) / static_cast<double>(trials));
      if (std::vector<Choice> sound = learn(choices, *figures, number, to_check); !sound.empty())
        last = std::move(sound);
    }
    if (seen_.empty()) return Optimum{};

    const Surrogate model(knobs_, seen_);
    Optimum optimum{best_of(last, judge(model, objectives_.size()))};
    for (std::size_t objective = 0; objective < objectives_.size(); ++objective) {
      const Judge cost = judge(model, objective);
      optimum.without.push_back(climb(best_of(played_, cost), cost, kLongClimb));
    }
    return optimum;
  }

 private:
  /// Gives the choices that could be played.
  std::vector<Choice> learn(const std::vector<Choice>& choices, const std::vector<Figures>& figures,
                            std::size_t round, double to_check) {
    std::vector<Choice> sound;
    std::vector<double> errors;
    for (std::size_t i = 0; i < choices.size(); ++i) {
      if (figures[i].empty()) {
        barred_.insert(choices[i]);
        continue;
      }
      sound.push_back(choices[i]);
      played_.push_back(choices[i]);
      seen_.push_back({choices[i], figures[i], round});
      errors.resize(figures[i].size());
      for (std::size_t figure = 0; figure < errors.size(); ++figure)
        errors[figure] += standard_error(figures[i][figure]) * to_check;
    }
    for (double& error : errors) error /= static_cast<double>(sound.size());
    if (!sound.empty()) errors_ = std::move(errors);
    return sound;
  }

  /// What is written, and a Latin hypercube that takes in the ends of each range.
  std::vector<Choice> survey() {
    const std::size_t count = kStages.front().choices - 1;
    std::vector<Choice> choices(count + 1, Choice(knobs_.size()));
    for (std::size_t knob = 0; knob < knobs_.size(); ++knob) {
      const std::size_t values = knobs_[knob].values;
      for (std::size_t i = 0; i < count; ++i) {
        choices[i][knob] = values <= count ? i * values / count : i * (values - 1) / (count - 1);
        std::swap(choices[i][knob], choices[below(i + 1)][knob]);
      }
      choices[count][knob] = knobs_[knob].written.value_or(0);
    }
    std::ranges::sort(choices);
    choices.erase(std::unique(choices.begin(), choices.end()), choices.end());
    return choices;
  }

  std::vector<Choice> proposals(std::size_t round) {
    const Stage& stage = kStages[round];
    const Surrogate model(knobs_, seen_);
    const Judge cost = judge(model, objectives_.size());
    const Choice leader = best_of(played_, cost);
    const Choice best = climb(leader, cost, kLongClimb);
    std::vector<Choice> choices{best};
    const auto add = [&](const Choice& choice) {
      if (std::ranges::count(choices, choice) == 0 && !barred_.contains(choice)) choices.push_back(choice);
    };
    const bool racing = round >= kFirstOfRace;
    if (racing) add(leader);
    // Only playing it shows that a change can be done without.
    for (std::size_t knob = 0; knob < knobs_.size(); ++knob) {
      Choice undone = best;
      undone[knob] = knobs_[knob].written.value_or(best[knob]);
      if (racing || (choices.size() < stage.choices / 3 && below(2) == 0)) add(undone);
    }
    for (std::size_t objective = 0; objective < objectives_.size() && objectives_.size() > 1 && !racing;
         ++objective) {
      const Judge without = judge(model, objective);
      add(climb(best_of(played_, without), without, 3 * kShortClimb));
    }
    // To hold one knob elsewhere and climb with the rest looks along the edge of a limit, where the best
    // lies.
    const std::size_t wanted = racing ? 3 * stage.choices : stage.choices;
    for (std::size_t tries = 0; choices.size() < wanted && tries < 2 * wanted; ++tries) {
      Choice start = racing || below(4) > 0 ? best : played_[below(played_.size())];
      const std::size_t held = below(knobs_.size());
      turn(start, held, stage.reach);
      add(with_more_turns(climb(start, cost, kShortClimb, held), cost, stage.reach));
    }
    if (racing) std::ranges::stable_sort(choices, {}, std::cref(cost));
    choices.resize(std::min(choices.size(), stage.choices));
    return choices;
  }

  /// With many knobs, each choice must try several at once: the likeliest of a few turns, each time.
  Choice with_more_turns(Choice choice, const Judge& cost, double reach) {
    for (std::size_t more = knobs_.size() / kKnobsForATurn; more > 0; --more) {
      std::vector<Choice> turned(5, choice);
      for (Choice& each : turned) turn(each, below(knobs_.size()), reach);
      std::erase(turned, choice);
      if (!turned.empty()) choice = best_of(turned, cost);
    }
    return choice;
  }

  /// Takes random steps, long and short, and keeps those that help. It plays nothing.
  Choice climb(Choice choice, const Judge& cost, int steps, std::optional<std::size_t> held = {}) {
    for (int step = 0; step < steps; ++step) {
      Choice next = choice;
      const double reach = 1.0 / static_cast<double>(1U << below(6));
      for (std::size_t turns = below(3) + 1; turns > 0; --turns) {
        if (const std::size_t knob = below(knobs_.size()); knob != held) turn(next, knob, reach);
      }
      if (!barred_.contains(next) && cost(next) < cost(choice)) choice = std::move(next);
    }
    return choice;
  }

  void turn(Choice& choice, std::size_t which, double reach) {
    const Knob& knob = knobs_[which];
    std::size_t& value = choice[which];
    if (knob.written && knob.written != value && below(6) == 0) {
      value = *knob.written;
    } else if (!knob.ordered) {
      value = below(knob.values);
    } else {
      const std::size_t step =
          1 + below(1 + static_cast<std::size_t>(reach * static_cast<double>(knob.values)));
      value = below(2) == 0 ? value - std::min(step, value) : std::min(value + step, knob.values - 1);
    }
  }

  /// By all the objectives but the one at `given_up`, if there is one there.
  [[nodiscard]] Judge judge(const Surrogate& model, std::size_t given_up) const {
    std::vector<Objective> objectives = objectives_;
    std::vector<double> errors = errors_;
    if (given_up < objectives.size()) {
      objectives.erase(objectives.begin() + static_cast<std::ptrdiff_t>(given_up));
      // Fewer trials go to these, so less is known of them.
      for (double& error : errors) error *= 2;
    }
    return {knobs_, std::move(objectives), model, std::move(errors)};
  }

  static Choice best_of(const std::vector<Choice>& choices, const Judge& cost) {
    return *std::ranges::min_element(choices, {}, std::cref(cost));
  }

  // The standard's distributions differ from one library to the next.
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(dice_() % count); }

  const std::vector<Knob>& knobs_;
  const std::vector<Objective>& objectives_;
  std::mt19937_64 dice_;
  std::vector<Observation> seen_;
  std::vector<Choice> played_;
  std::set<Choice> barred_;
  std::vector<double> errors_;
};

}  // namespace

std::optional<Optimum> optimise(const std::vector<Knob>& knobs, const std::vector<Objective>& objectives,
                                std::uint64_t trials, std::uint64_t seed, const PlayRound& play) {
  return Optimiser(knobs, objectives, seed).run(trials, play);
}

}  // namespace respite::studies
