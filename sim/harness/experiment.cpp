#include "sim/harness/experiment.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>
#include <memory>
#include <string>

#include "sim/harness/batches.hpp"
#include "sim/harness/parcel.hpp"

namespace respite::harness {
namespace {

using expedition::Onlooker;

// A trial that is abandoned takes with it all that its leg had tallied, since a hole would bias the rest.
constexpr std::chrono::seconds kLeg{2};
// Each thread tallies every day of every detailed plan. This bounds their memory, however many there are.
constexpr std::uint64_t kMostDaysTallied = 200'000;
constexpr std::uint64_t kFightsForADay = 3;  // Whose tallies take as much room.
// Rows for the sink wait for the end of their leg, so that they go in order and none is ever taken back.
constexpr std::uint64_t kMostRowsWaiting = 50'000;

/// Where the pieces from `first` to `end` start, and `end`. Each round has a piece for every sharer and adds
/// half to the trials played, so that there are few pieces, and results so far to show early.
std::vector<std::uint64_t> piece_bounds(std::uint64_t first, std::uint64_t end, std::size_t sharers,
                                        std::uint64_t least_round) {
  std::vector<std::uint64_t> bounds{first};
  while (first < end) {
    const std::uint64_t round = std::min(std::max(first / 2, least_round), end - first);
    const std::uint64_t pieces = std::min<std::uint64_t>(sharers, round);
    for (std::uint64_t piece = 1; piece <= pieces; ++piece) bounds.push_back(first + round * piece / pieces);
    first += round;
  }
  return bounds;
}

}  // namespace

/// One thread's runners and tally.
class Experiment::ThreadTally {
 public:
  ThreadTally(const Experiment& experiment, const Workers& workers)
      : experiment_(experiment), tally_(experiment.blank_tally()), block_(tally_.moments.columns()) {
    runners_.resize(experiment.arms_.size());
    consulted_.resize(experiment.arms_.size());
    for (std::size_t arm = 0; arm < runners_.size(); ++arm) {
      if (experiment.arms_[arm].recording == nullptr) runners_[arm].emplace(experiment.plan_of(arm), workers);
    }
  }

  /// Its tally is of no use once a trial is abandoned.
  void play(const Batches::Batch& batch) {
    for (std::size_t arm = 0; arm < runners_.size(); ++arm) {
      if (!fill_columns(arm, batch)) return;
      if (experiment_.plan_of(arm).measures_downtime) count_days_to_whole(arm, batch.size);
    }
    tally_.moments.add(block_, batch.size);
    if (tally_.notable) tally_.notable->add(block_, batch.size, kFirstTrial + batch.first);
    if (experiment_.list_)
      rows[batch.first] = experiment_.list_->rows(block_, batch.size, kFirstTrial + batch.first);
  }

  [[nodiscard]] const Tally& tally() const { return tally_; }

  /// For the sink, by the first trial of each batch.
  std::map<std::uint64_t, std::string> rows;

 private:
  bool fill_columns(std::size_t arm, const Batches::Batch& batch) {
    const std::size_t first = experiment_.first_column(arm);
    const std::size_t counters = experiment_.plan_of(arm).counters.size();
    const auto set_counters = [&](std::size_t row, const CounterSums& sums) {
      for (std::size_t i = 0; i < counters; ++i) block_.set(row, first + count_of<Mark> + i, sums[i]);
    };
    if (const Recording* recording = experiment_.arms_[arm].recording) {
      for (std::size_t row = 0; row < batch.size; ++row) {
        block_.set(row, first, recording->scores.at(batch.first + row).values);
        if (counters > 0) set_counters(row, recording->counters[batch.first + row]);
      }
      return true;
    }
    TrialRunner& runner = *runners_[arm];
    Details* const details = arm < tally_.details.size() ? &tally_.details[arm] : nullptr;
    const std::optional<std::size_t> followed = experiment_.design_.followed;
    Onlooker idle;  // A member's fights are counted only for an onlooker.
    Onlooker* const for_followed = followed ? &idle : nullptr;
    const std::uint64_t seed = experiment_.design_.seed;
    for (std::size_t row = 0; row < batch.size; ++row) {
      if (copy_from_twin(arm, row)) continue;
      const expedition::Outcome* const outcome = runner.play(
          seed, kFirstTrial + batch.first + row, details != nullptr ? &details->timeline : for_followed);
      if (outcome == nullptr) return false;
      consulted_[arm][row] = outcome->consulted;
      const Score& score = runner.scorer.score(*outcome);
      block_.set(row, first, score.values);
      if (counters > 0) set_counters(row, sum_counters(outcome->members));
      if (followed)
        block_.set(row, experiment_.followed_column(arm), character_row(*outcome, runner.scorer, *followed));
      if (details != nullptr) details->add(*outcome, score, runner.scorer);
    }
    if (details != nullptr) details->end_block();
    return true;
  }

  bool copy_from_twin(std::size_t arm, std::size_t row) {
    const Arm& own = experiment_.arms_[arm];
    if (!own.twin || consulted_[*own.twin][row].has_any(own.apart)) return false;
    consulted_[arm][row] = consulted_[*own.twin][row];
    const std::size_t from = experiment_.first_column(*own.twin);
    for (std::size_t column = 0; column < experiment_.columns_of(experiment_.plan_of(arm)); ++column)
      block_.set(row, own.first_column + column, block_.column(from + column)[row]);
    return true;
  }

  void count_days_to_whole(std::size_t arm, std::size_t size) {
    const stats::Value* days = block_.column(experiment_.first_column(arm) + index_of(Mark::days_to_whole));
    const stats::Value* whole = block_.column(experiment_.first_column(arm) + index_of(Mark::whole_again));
    for (std::size_t row = 0; row < size; ++row) tally_.days_to_whole[arm].add(days[row], whole[row]);
  }

  const Experiment& experiment_;
  Tally tally_;
  stats::Block block_;
  std::vector<std::optional<TrialRunner>> runners_;
  std::vector<std::array<RareSettings, stats::Block::kRows>> consulted_;  ///< By arm and row of the block.
};

Design against_baseline(std::vector<scenario::Plan> plans, std::uint64_t seed) {
  Design design{.plans = std::move(plans), .seed = seed};
  for (std::size_t plan = 1; plan < design.plans.size(); ++plan)
    design.contrasts.push_back(difference(plan, 0));
  return design;
}

void Experiment::track(const auto& figure) {
  for (std::size_t arm = 0; arm < arms_.size(); ++arm) no_moments_.track(terms(figure, alone(arm)));
  for (Contrast contrast : design_.contrasts) {
    for (WeightedPlan& part : contrast) part.plan = arm_of_[part.plan];
    no_moments_.track(terms(figure, contrast));
  }
}

Experiment::Experiment(Design design)
    : design_(std::move(design)), metrics_(metrics_with(counters_of(design_.plans))) {
  std::size_t columns = 0;
  for (const scenario::Plan& plan : design_.plans) {
    std::size_t arm = 0;
    while (arm < arms_.size() && !scores_alike(plan_of(arm), plan)) ++arm;
    if (arm == arms_.size()) {
      const auto recorded = std::ranges::find_if(
          design_.recordings, [&](const Recording& recording) { return scores_alike(recording.plan, plan); });
      arms_.push_back({arm_of_.size(), recorded == design_.recordings.end() ? nullptr : &*recorded, columns});
      columns += columns_of(plan);
      find_twin(arms_.back());
    }
    arm_of_.push_back(arm);
  }

  no_moments_ = stats::JointMoments(columns);
  for (const Metric& metric : metrics_) {
    if (!metric.quantile) track(metric);
  }
  for (const Measure& measure : character_measures()) {
    if (design_.followed) track(measure);
  }
  if (design_.detailed > 0)
    fights_tallied_ = first_days(design_.plans.front(), kMostFightsTallied / design_.detailed);
  tally_ = blank_tally();

  if (!design_.sink) return;
  list_.emplace(metrics_, design_.plans.front());
  for (std::size_t plan = 0; plan < design_.detailed; ++plan)
    list_->add_rule_set(design_.plans[plan], first_column(arm_of_[plan]));
  design_.sink(list_->header());
}

std::size_t Experiment::columns_of(const scenario::Plan& plan) const {
  return count_of<Mark> + plan.counters.size() + (design_.followed ? CharacterRow().size() : 0);
}

void Experiment::find_twin(Arm& arm) const {
  // Details are not in the columns, so they cannot be copied.
  if (arm.plan < design_.detailed || arm.recording != nullptr) return;
  const scenario::Plan& plan = design_.plans[arm.plan];
  for (std::size_t earlier = 0; &arms_[earlier] != &arm && !arm.twin; ++earlier) {
    if (arms_[earlier].recording != nullptr || !counts_alike(plan_of(earlier), plan)) continue;
    if (const auto apart = scenario::only_rare_differences(plan_of(earlier), plan)) {
      arm.twin = earlier;
      arm.apart = *apart;
    }
  }
}

bool Experiment::play(std::uint64_t trials, Workers& workers) {
  // Rows for a sink do not travel, so every member of a crew would play them all.
  if (workers.sharers() > 0 && !list_) {
    play_in_pieces(trials, workers);
  } else {
    play_into(tally_, 0, trials, workers);
  }
  return this->trials() >= trials;
}

void Experiment::play_in_pieces(std::uint64_t trials, Workers& workers) {
  // Somebody is watching a plain run, and wants its first figures at once.
  const std::uint64_t least_round = design_.detailed > 0 ? 64 : 500;
  const std::vector<std::uint64_t> bounds =
      piece_bounds(this->trials(), trials, workers.sharers(), least_round);
  Tally tally;
  const auto play_piece = [&](std::size_t piece) {
    tally = blank_tally();
    play_into(tally, bounds[piece], bounds[piece + 1], workers);
  };
  workers.share(bounds.size() - 1, play_piece, [&](std::size_t piece, Parcel& parcel) {
    if (parcel.reading()) tally = blank_tally();
    parcel(tally);
    // Nothing past a missing piece counts, so that the trials played are an unbroken run.
    if (bounds[piece] == this->trials()) tally_.merge(tally, arms_);
  });
}

void Experiment::play_into(Tally& tally, std::uint64_t first, std::uint64_t end, Workers& workers) const {
  while (first + tally.moments.trials() < end && !workers.stopped())
    play_leg(tally, first + tally.moments.trials(), end, workers);
}

void Experiment::play_leg(Tally& tally, std::uint64_t next, std::uint64_t end, Workers& workers) const {
  std::uint64_t days = 0;
  std::uint64_t days_tallied = 1;
  for (std::size_t arm = 0; arm < arms_.size(); ++arm) {
    days += plan_of(arm).days;
    if (arms_[arm].plan < design_.detailed)
      days_tallied += plan_of(arm).days + fights_tallied_.fights / kFightsForADay;
  }
  if (list_) end = std::min(end, next + kMostRowsWaiting / design_.detailed);
  Batches batches(next, end, days, workers, Batches::Clock::now() + kLeg);
  std::vector<std::unique_ptr<ThreadTally>> takers(
      std::clamp<std::size_t>(kMostDaysTallied / days_tallied, 1, batches.takers()));
  workers.for_each(takers.size(), [&](std::size_t taker) {
    Batches::Batch batch = batches.take();
    if (batch.size == 0) return;
    takers[taker] = std::make_unique<ThreadTally>(*this, workers);
    for (; batch.size > 0; batch = batches.take(batch)) {
      takers[taker]->play(batch);
      workers.progress().advance(batch.size);
    }
  });
  if (workers.abandoned()) return;
  std::map<std::uint64_t, std::string> rows;
  for (const std::unique_ptr<ThreadTally>& taker : takers) {
    if (!taker) continue;
    tally.merge(taker->tally(), arms_);
    rows.merge(taker->rows);
  }
  for (const auto& [first, text] : rows) design_.sink(text);
}

std::optional<stats::Estimate> Experiment::estimate(const Metric& metric, const Contrast& contrast,
                                                    double confidence) const {
  const auto applies = [&](const WeightedPlan& part) { return metric.applies_to(design_.plans[part.plan]); };
  if (!std::ranges::all_of(contrast, applies)) return std::nullopt;
  const Contrast arms = by_arm(contrast);
  if (arms.empty()) {
    return estimate(metric, alone(contrast.front().plan)) ? std::optional(stats::Estimate{}) : std::nullopt;
  }
  if (metric.quantile) return quantile(*metric.quantile, arms, confidence);
  const std::vector<stats::Term> summed = terms(metric, arms);
  if (summed.empty()) return trials() > 0 ? std::optional(stats::Estimate{}) : std::nullopt;
  const std::optional<stats::Evidence> evidence = tally_.moments.evidence(summed);
  return evidence ? std::optional(stats::interval(*evidence, confidence)) : std::nullopt;
}

std::optional<stats::Estimate> Experiment::estimate(const Measure& measure, const Contrast& contrast,
                                                    double confidence) const {
  const Contrast arms = by_arm(contrast);
  if (arms.empty()) {
    return estimate(measure, alone(contrast.front().plan)) ? std::optional(stats::Estimate{}) : std::nullopt;
  }
  const std::optional<stats::Evidence> evidence = tally_.moments.evidence(terms(measure, arms));
  return evidence ? std::optional(stats::interval(*evidence, confidence)) : std::nullopt;
}

std::optional<double> Experiment::value(const Metric& metric, std::size_t plan) const {
  const auto evidence = tally_.moments.evidence(terms(metric, alone(arm_of_[plan])));
  return evidence ? std::optional(evidence->value) : std::nullopt;
}

// Quantiles are not paired: each has its own interval, wide enough for all of them to hold at once.
std::optional<stats::Estimate> Experiment::quantile(double share, const Contrast& arms,
                                                    double confidence) const {
  stats::Estimate sum;
  for (const auto [arm, weight] : arms) {
    const stats::Histogram& histogram = tally_.days_to_whole[arm];
    const auto parties = static_cast<double>(histogram.total());
    if (parties == 0) return std::nullopt;
    const stats::Estimate days =
        histogram.quantile(stats::Quantile::of(share, parties, stats::simultaneous(arms.size(), confidence)));
    sum.value += weight * days.value;
    sum.low += std::min(weight * days.low, weight * days.high);
    sum.high += std::max(weight * days.low, weight * days.high);
  }
  return sum;
}

Experiment::Tally Experiment::blank_tally() const {
  Tally tally{.moments = no_moments_};
  for (std::size_t arm = 0; arm < arms_.size(); ++arm) {
    tally.days_to_whole.emplace_back(plan_of(arm).measures_downtime ? scenario::kMaxDays : 0);
    if (arms_[arm].plan < design_.detailed) tally.details.emplace_back(plan_of(arm), fights_tallied_.days);
  }
  if (design_.detailed > 0) tally.notable.emplace(0, first_column(design_.detailed > 1 ? arm_of_[1] : 0));
  return tally;
}

void Experiment::Tally::merge(const Tally& other, std::span<const Arm> arms) {
  moments.merge(other.moments);
  for (std::size_t arm = 0; arm < days_to_whole.size(); ++arm)
    days_to_whole[arm].merge(other.days_to_whole[arm]);
  for (std::size_t arm = 0; arm < details.size(); ++arm) {
    details[arm].merge(other.details[arm]);
    details[arm].timeline.take_last_night(moments, arms[arm].first_column);
  }
  if (notable) notable->merge(*other.notable);
}

void Experiment::Tally::pack(Parcel& parcel) {
  parcel(moments, days_to_whole);
  for (Details& each : details) parcel(each);
  if (notable) parcel(*notable);
}

Contrast Experiment::by_arm(const Contrast& contrast) const {
  Contrast arms;
  for (const auto [plan, weight] : contrast) {
    const auto same = std::ranges::find(arms, arm_of_[plan], &WeightedPlan::plan);
    (same == arms.end() ? arms.emplace_back(WeightedPlan{arm_of_[plan], 0}) : *same).weight += weight;
  }
  constexpr double kRounding = 1e-12;
  std::erase_if(arms, [](const WeightedPlan& part) { return std::abs(part.weight) < kRounding; });
  return arms;
}

std::vector<stats::Term> Experiment::terms(const Metric& metric, const Contrast& arms) const {
  std::vector<stats::Term> terms;
  terms.reserve(arms.size());
  for (const auto [arm, weight] : arms) {
    const scenario::Plan& plan = plan_of(arm);
    if (metric.column(plan.counters))
      terms.push_back(metric.term(plan.party.size(), plan.counters, first_column(arm), weight));
  }
  return terms;
}

std::vector<stats::Term> Experiment::terms(const Measure& measure, const Contrast& arms) const {
  std::vector<stats::Term> terms;
  terms.reserve(arms.size());
  for (const auto [arm, weight] : arms) terms.push_back(measure.term(followed_column(arm), weight));
  return terms;
}

}  // namespace respite::harness
