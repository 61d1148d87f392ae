// The one simulation loop: several plans played on the same trials, and tallied together.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/harness/details.hpp"
#include "sim/harness/notable.hpp"
#include "sim/harness/trial_list.hpp"
#include "sim/harness/trial_runner.hpp"

namespace respite::harness {

/// A plan, by its position in the design, in a weighted sum of plans.
struct WeightedPlan {
  std::size_t plan = 0;
  double weight = 1;
};
using Contrast = std::vector<WeightedPlan>;

inline Contrast alone(std::size_t plan) { return {{plan, 1}}; }
inline Contrast difference(std::size_t plan, std::size_t baseline) { return {{plan, 1}, {baseline, -1}}; }

struct Design {
  /// Those that play alike are played once.
  std::vector<scenario::Plan> plans;
  /// What will be asked for, besides each plan alone and any part of one of these.
  std::vector<Contrast> contrasts;
  std::uint64_t seed = 0;
  /// How many of the first plans get `Details`. With any, trials worth reading are looked for too.
  std::size_t detailed = 0;
  /// Plans that were already played on this seed, for as many trials as will be wanted. They have no details.
  std::span<const Recording> recordings;
  /// Gets each trial of the detailed plans, once it is sure to count.
  TrialSink sink;
  /// A position in every plan's party, whose `character_measures` can then be asked for. Not with recordings.
  std::optional<std::size_t> followed;
};

/// Each plan against the first.
Design against_baseline(std::vector<scenario::Plan> plans, std::uint64_t seed);

class Experiment {
 public:
  explicit Experiment(Design design);

  /// Plays on until there are `trials` in all. False if the workers were stopped short of that.
  bool play(std::uint64_t trials, Workers& workers);

  /// Nothing if the metric has no meaning here, as rounds a fight where there was no fight. Plans that play
  /// alike cancel exactly, and one without a counter has exactly 0 of it.
  [[nodiscard]] std::optional<stats::Estimate> estimate(const Metric& metric, const Contrast& contrast,
                                                        double confidence = stats::kConfidence) const;
  /// The same for one plan and without the interval, which takes most of the time. Not for a quantile.
  [[nodiscard]] std::optional<double> value(const Metric& metric, std::size_t plan) const;

  /// The same for the member who is followed.
  [[nodiscard]] std::optional<stats::Estimate> estimate(const Measure& measure, const Contrast& contrast,
                                                        double confidence = stats::kConfidence) const;

  [[nodiscard]] std::uint64_t trials() const { return tally_.moments.trials(); }
  [[nodiscard]] const std::vector<scenario::Plan>& plans() const { return design_.plans; }
  /// The built-in ones, and the counters of all the plans.
  [[nodiscard]] const std::vector<Metric>& metrics() const { return metrics_; }
  [[nodiscard]] const Details& details(std::size_t plan) const { return tally_.details.at(arm_of_[plan]); }
  [[nodiscard]] const NotableTrials& notable() const { return *tally_.notable; }

 private:
  /// One of the distinct plans.
  struct Arm {
    std::size_t plan = 0;
    const Recording* recording = nullptr;
    /// Of its score, which its counters follow, and then the row of any member who is followed.
    std::size_t first_column = 0;
    /// An earlier arm whose trials are this one's too, unless they consult a setting in `apart`.
    std::optional<std::size_t> twin;
    RareSettings apart;
  };

  struct Tally {
    stats::JointMoments moments;
    std::vector<stats::Histogram> days_to_whole;  ///< By arm.
    std::vector<Details> details;                 ///< For the first arms.
    std::optional<NotableTrials> notable;

    void merge(const Tally& other, std::span<const Arm> arms);
    void pack(Parcel& parcel);
  };

  class ThreadTally;

  /// `play`, for a crew.
  void play_in_pieces(std::uint64_t trials, Workers& workers);
  /// Plays on to `end`, into a tally that began at trial `first`. Both count from 0.
  void play_into(Tally& tally, std::uint64_t first, std::uint64_t end, Workers& workers) const;
  /// Plays from `next` towards `end` for a second or two.
  void play_leg(Tally& tally, std::uint64_t next, std::uint64_t end, Workers& workers) const;
  void find_twin(Arm& arm) const;
  [[nodiscard]] Tally blank_tally() const;
  /// The contrast in terms of arms, without those that cancel.
  [[nodiscard]] Contrast by_arm(const Contrast& contrast) const;
  /// For the arms that have the metric.
  [[nodiscard]] std::vector<stats::Term> terms(const Metric& metric, const Contrast& arms) const;
  [[nodiscard]] std::vector<stats::Term> terms(const Measure& measure, const Contrast& arms) const;
  /// Keeps what is needed for each arm alone, and for the design's contrasts.
  void track(const auto& figure);
  [[nodiscard]] std::optional<stats::Estimate> quantile(double share, const Contrast& arms,
                                                        double confidence) const;
  [[nodiscard]] const scenario::Plan& plan_of(std::size_t arm) const {
    return design_.plans[arms_[arm].plan];
  }

  [[nodiscard]] std::size_t first_column(std::size_t arm) const { return arms_[arm].first_column; }
  [[nodiscard]] std::size_t followed_column(std::size_t arm) const {
    return first_column(arm) + count_of<Mark> + plan_of(arm).counters.size();
  }
  [[nodiscard]] std::size_t columns_of(const scenario::Plan& plan) const;

  Design design_;
  std::vector<Metric> metrics_;
  std::vector<Arm> arms_;
  std::vector<std::size_t> arm_of_;  ///< By plan.
  stats::JointMoments no_moments_;   ///< Set up to track what the design asks for.
  Stretch fights_tallied_;
  std::optional<TrialList> list_;  ///< For the sink.
  Tally tally_;
};

}  // namespace respite::harness
