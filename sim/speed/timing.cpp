#include "sim/speed/timing.hpp"

#include <algorithm>

#include "sim/harness/comparison.hpp"

namespace respite::speed {
namespace {

using Clock = std::chrono::steady_clock;

/// Other work on the machine can only add time, so the best pass is the truest.
constexpr int kPasses = 4;

/// The first trials, as many as fit in one pass. They are counted here, apart from the timed passes, because
/// a run does not tally the foes' attack rolls.
Work work_of_a_pass(const harness::Subject& subject, Seconds budget) {
  expedition::Expedition expedition(subject.plans().front());
  const auto end = Clock::now() + budget / (kPasses + 1);
  Work work;
  do {
    work.add(expedition.play(subject.seed(), harness::kFirstTrial + work.trials));
  } while (Clock::now() < end);
  return work;
}

Seconds best_time(const harness::Subject& subject, std::uint64_t trials, std::size_t threads) {
  harness::Workers workers(threads);
  Seconds best = Seconds::max();
  for (int pass = 0; pass < kPasses; ++pass) {
    harness::Comparison comparison(subject);
    const auto start = Clock::now();
    comparison.experiment().play(trials, workers);
    best = std::min<Seconds>(best, Clock::now() - start);
  }
  return best;
}

}  // namespace

Measurement time_alone(const harness::Subject& subject, Seconds budget) {
  const Work work = work_of_a_pass(subject, budget);
  return {work, best_time(subject, work.trials, 1)};
}

std::vector<Scaling> time_threads(const harness::Subject& subject, std::size_t most, Seconds budget) {
  const std::uint64_t trials_each = work_of_a_pass(subject, budget).trials;
  std::vector<Scaling> steps;
  for (std::size_t threads = 1;; threads = std::min(2 * threads, most)) {
    const std::uint64_t trials = trials_each * threads;
    steps.push_back({threads, static_cast<double>(trials) / best_time(subject, trials, threads).count()});
    if (threads >= most) return steps;
  }
}

}  // namespace respite::speed
