#include "sim/harness/trial_runner.hpp"

#include "sim/harness/batches.hpp"

namespace respite::harness {

Recording make_recording(const scenario::Plan& plan, std::uint64_t seed, std::uint64_t trials,
                         Workers& workers) {
  Recording recording{plan, std::vector<Score>(trials),
                      std::vector<CounterSums>(plan.counters.empty() ? 0 : trials)};
  Batches batches(0, trials, plan.days, workers);
  workers.for_each(batches.takers(), [&](std::size_t /*taker*/) {
    TrialRunner runner(plan, workers);
    for (auto batch = batches.take(); batch.size > 0; batch = batches.take(batch)) {
      for (std::uint64_t i = batch.first; i < batch.first + batch.size; ++i) {
        const expedition::Outcome* const outcome = runner.play(seed, kFirstTrial + i);
        if (outcome == nullptr) return;
        recording.scores[i] = runner.scorer.score(*outcome);
        if (!plan.counters.empty()) recording.counters[i] = sum_counters(outcome->members);
      }
    }
  });
  return recording;
}

}  // namespace respite::harness
