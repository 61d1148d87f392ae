#pragma once

#include <cstdint>
#include <vector>

#include "sim/expedition/expedition.hpp"
#include "sim/harness/counters.hpp"
#include "sim/harness/score.hpp"
#include "sim/harness/workers.hpp"

namespace respite::harness {

/// Trials are numbered from 1, as users see them.
inline constexpr std::uint64_t kFirstTrial = 1;
inline constexpr std::uint64_t kMaxTrials = 10'000'000'000;

/// Plays and scores the trials of one plan. One for each thread.
struct TrialRunner {
  TrialRunner(const scenario::Plan& plan, const Workers& owner)
      : expedition(plan, owner.abandon_flag()), scorer(plan), workers(owner) {}

  /// Null if the trial was abandoned.
  const expedition::Outcome* play(std::uint64_t seed, std::uint64_t trial,
                                  expedition::Onlooker* onlooker = nullptr) {
    const expedition::Outcome& outcome = expedition.play(seed, trial, nullptr, onlooker);
    return workers.abandoned() ? nullptr : &outcome;
  }

  expedition::Expedition expedition;
  Scorer scorer;
  const Workers& workers;
};

/// The scores of a plan's first trials, kept so that many experiments can share one playing of it.
struct Recording {
  scenario::Plan plan;
  std::vector<Score> scores;
  std::vector<CounterSums> counters;  ///< Empty if the plan has none.
};

/// If the workers are stopped, the recording is of no use.
Recording make_recording(const scenario::Plan& plan, std::uint64_t seed, std::uint64_t trials,
                         Workers& workers);

}  // namespace respite::harness
