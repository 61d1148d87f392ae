// Each trial goes from the baseline to the variant a clause at a time, in an order of its own that keeps
// resting and dying together. A clause's share is the mean change at its step: its Owen value.
#include "sim/studies/explain.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "sim/harness/parcel.hpp"
#include "sim/harness/tables.hpp"
#include "sim/studies/mixtures.hpp"

namespace respite::studies {
namespace {

using harness::kFirstTrial;
using harness::Score;
using reports::Table;
using rules::Group;
using ClauseSet = Mixtures::ClauseSet;

// Trials are taken in rounds, within which all the plays of one mix are made together.
constexpr std::uint64_t kTrialsInRound = 4096;
constexpr std::uint64_t kDaysInJob = 2048;

/// The clauses in the order in which one trial adds them.
std::vector<std::size_t> order_of(const std::vector<rules::Clause>& clauses, std::uint64_t seed,
                                  std::uint64_t trial) {
  Dice dice(Stream(seed, trial).branch(Purpose::study));
  std::vector<std::size_t> order(clauses.size());
  std::iota(order.begin(), order.end(), 0);
  // std::shuffle would give other orders with another standard library.
  for (std::size_t left = order.size(); left > 1; --left) {
    std::swap(order[left - 1], order[dice.pick(static_cast<int>(left))]);
  }
  const Group first = values_of<Group>[dice.pick(count_of<Group>)];
  std::ranges::stable_partition(order, [&](std::size_t clause) { return clauses[clause].group == first; });
  return order;
}

/// The scores before and after each share's step, for each clause, then each group, then the whole.
class Shares {
 public:
  Shares(const Subject& pair, Mixtures& mixtures)
      : pair_(pair),
        mixtures_(mixtures),
        clauses_(mixtures.clauses().size()),
        counters_(harness::counters_of(pair.plans())),
        metrics_(harness::metrics_with(counters_)),
        moments_(column(total() + 1)) {
    std::erase_if(metrics_, [&](const Metric& metric) {
      return !metric.can_be_shared_out() || !metric.applies_to(pair.plans()[0]);
    });
    for (const Metric& metric : metrics_) {
      for (std::size_t share = 0; share <= total(); ++share) moments_.track(terms(metric, share));
    }
  }

  /// False, with nothing added, if the workers were stopped.
  bool play_round(std::size_t trials, Workers& workers) {
    orders_.resize(trials);
    std::map<ClauseSet, std::vector<std::size_t>> places;  // In `scores_`.
    for (std::size_t row = 0; row < trials; ++row) {
      orders_[row] = order_of(mixtures_.clauses(), pair_.seed(), trial_at(row));
      ClauseSet mix = 0;
      for (std::size_t step = 0; step <= clauses_; ++step) {
        places[mix].push_back(place(row, step));
        if (step < clauses_) mix |= Mixtures::only(orders_[row][step]);
      }
    }
    if (!play(places, workers)) return false;

    stats::Block block(moments_.columns());
    for (std::size_t first = 0; first < trials; first += stats::Block::kRows) {
      const std::size_t rows = std::min(stats::Block::kRows, trials - first);
      for (std::size_t row = 0; row < rows; ++row) store(block, row, first + row);
      moments_.add(block, rows);
    }
    return true;
  }

  [[nodiscard]] std::uint64_t trials() const { return moments_.trials(); }

  [[nodiscard]] Table table() const {
    Table table{"clause", "metric", "estimate", "low", "high", "group", "trials"};
    for (const Metric& metric : metrics_) {
      const auto add = [&](std::string_view name, std::size_t share, bool any_clause,
                           std::string_view group) {
        const stats::Estimate estimate =
            any_clause ? stats::interval(*moments_.evidence(terms(metric, share))) : stats::Estimate{};
        table.add(harness::row_of({name, metric.name}, estimate, {group, trials()}));
      };
      for (const Group group : values_of<Group>) add(name_of(group), share_of(group), size_of(group) > 0, "");
      for (std::size_t clause = 0; clause < clauses_; ++clause) {
        add(mixtures_.clauses()[clause].name, clause, true, name_of(mixtures_.clauses()[clause].group));
      }
      add("total", total(), clauses_ > 0, "");
    }
    return table;
  }

 private:
  [[nodiscard]] std::size_t share_of(Group group) const { return clauses_ + index_of(group); }
  [[nodiscard]] std::size_t total() const { return clauses_ + count_of<Group>; }
  [[nodiscard]] std::size_t column(std::size_t share, bool after = false) const {
    return (2 * share + (after ? 1 : 0)) * (count_of<harness::Mark> + counters_.size());
  }
  [[nodiscard]] std::size_t place(std::size_t row, std::size_t step) const {
    return row * (clauses_ + 1) + step;
  }
  [[nodiscard]] std::uint64_t trial_at(std::size_t row) const { return kFirstTrial + trials() + row; }
  [[nodiscard]] std::size_t size_of(Group group) const {
    return std::ranges::count(mixtures_.clauses(), group, &rules::Clause::group);
  }

  [[nodiscard]] std::array<stats::Term, 2> terms(const Metric& metric, std::size_t share) const {
    const std::size_t party = pair_.plans()[0].party.size();
    return {metric.term(party, counters_, column(share, true)),
            metric.term(party, counters_, column(share), -1)};
  }

  bool play(const std::map<ClauseSet, std::vector<std::size_t>>& places, Workers& workers) {
    std::vector<ClauseSet> mixes;
    std::vector<std::pair<ClauseSet, std::span<const std::size_t>>> jobs;
    const std::size_t in_job = std::max<std::size_t>(kDaysInJob / pair_.plans()[0].days, 1);
    for (const auto& [mix, of_mix] : places) {
      mixes.push_back(mix);
      for (std::size_t first = 0; first < of_mix.size(); first += in_job) {
        jobs.emplace_back(mix, std::span(of_mix).subspan(first, std::min(in_job, of_mix.size() - first)));
      }
    }
    if (!mixtures_.prepare(mixes, workers)) return false;
    scores_.resize(place(orders_.size(), 0));
    counts_.assign(scores_.size() * counters_.size(), 0);
    const auto play_job = [&](std::size_t job) {
      const scenario::Plan& plan = mixtures_.plan(jobs[job].first);
      harness::TrialRunner runner(plan, workers);
      std::vector<std::size_t> positions(plan.counters.size());
      for (std::size_t i = 0; i < positions.size(); ++i)
        positions[i] = harness::position_of(plan.counters[i].name, counters_).value();
      for (const std::size_t at : jobs[job].second) {
        const expedition::Outcome* const outcome = runner.play(pair_.seed(), trial_at(at / (clauses_ + 1)));
        if (outcome == nullptr) return;
        scores_[at] = runner.scorer.score(*outcome);
        if (positions.empty()) continue;
        const harness::CounterSums sums = harness::sum_counters(outcome->members);
        for (std::size_t i = 0; i < positions.size(); ++i)
          counts_[at * counters_.size() + positions[i]] = sums[i];
      }
      workers.progress().advance(jobs[job].second.size());
    };
    workers.share(jobs.size(), play_job, [&](std::size_t job, harness::Parcel& parcel) {
      for (const std::size_t at : jobs[job].second) {
        std::span counts = std::span(counts_).subspan(at * counters_.size(), counters_.size());
        parcel(scores_[at].values, counts);
      }
    });
    return !workers.stopped();
  }

  void store(stats::Block& block, std::size_t block_row, std::size_t row) const {
    const auto store_step = [&](std::size_t first, std::size_t at) {
      block.set(block_row, first, scores_[at].values);
      for (std::size_t i = 0; i < counters_.size(); ++i)
        block.set(block_row, first + count_of<harness::Mark> + i, counts_[at * counters_.size() + i]);
    };
    const auto store_steps = [&](std::size_t share, std::size_t from, std::size_t to) {
      store_step(column(share), place(row, from));
      store_step(column(share, true), place(row, to));
    };
    const std::vector<std::size_t>& order = orders_[row];
    for (std::size_t step = 0; step < clauses_; ++step) store_steps(order[step], step, step + 1);
    for (const Group group : values_of<Group>) {
      const bool leads = !order.empty() && mixtures_.clauses()[order.front()].group == group;
      const std::size_t from = leads ? 0 : clauses_ - size_of(group);
      store_steps(share_of(group), from, from + size_of(group));
    }
    store_steps(total(), 0, clauses_);
  }

  const Subject& pair_;
  Mixtures& mixtures_;
  std::size_t clauses_;
  harness::Counters counters_;
  std::vector<Metric> metrics_;
  stats::JointMoments moments_;
  std::vector<std::vector<std::size_t>> orders_;  ///< For each trial of the round.
  std::vector<Score> scores_;                     ///< For each trial of the round, and each step.
  std::vector<stats::Value> counts_;              ///< For each of those, and each of `counters_`.
};

/// What each clause adds to the baseline, and what the variant loses without it.
Table alone_table(const Subject& pair, Mixtures& mixtures, std::uint64_t trials, Workers& workers) {
  std::vector<ClauseSet> mixes{0, mixtures.all()};
  harness::Design design{.seed = pair.seed()};
  for (std::size_t clause = 0; clause < mixtures.clauses().size(); ++clause) {
    design.contrasts.push_back(harness::difference(mixes.size(), 0));
    mixes.push_back(Mixtures::only(clause));
    design.contrasts.push_back(harness::difference(1, mixes.size()));
    mixes.push_back(mixtures.all() & ~Mixtures::only(clause));
  }
  Table table{"clause", "mode", "metric", "estimate", "low", "high", "trials"};
  if (!mixtures.prepare(mixes, workers)) return table;
  for (const ClauseSet mix : mixes) design.plans.push_back(mixtures.plan(mix));

  harness::Experiment experiment(design);
  experiment.play(trials, workers);
  for (const Metric& metric : experiment.metrics()) {
    for (std::size_t i = 0; i < design.contrasts.size(); ++i) {
      if (const auto estimate = experiment.estimate(metric, design.contrasts[i])) {
        table.add(
            harness::row_of({mixtures.clauses()[i / 2].name, i % 2 == 0 ? "alone" : "left-out", metric.name},
                            estimate, {experiment.trials()}));
      }
    }
  }
  return table;
}

}  // namespace

Findings explain(const Subject& subject, std::uint64_t trials, Workers& workers,
                 std::optional<std::uint64_t> trials_alone) {
  const Subject pair = first_pair(subject, "explain");
  Mixtures mixtures(pair);
  const std::uint64_t plays = trials * (mixtures.clauses().size() + 1);
  const std::uint64_t alone = trials_alone.value_or(trials);
  const double first_step = static_cast<double>(trials) / static_cast<double>(trials + 2 * alone);

  workers.progress().begin_step(first_step, plays);
  Shares shares(pair, mixtures);
  while (shares.trials() < trials) {
    if (!shares.play_round(std::min(kTrialsInRound, trials - shares.trials()), workers)) break;
  }
  Findings findings{.trials = shares.trials()};
  if (shares.trials() > 0) {
    findings.tables["explain"] = shares.table();
    workers.progress().begin_step(1 - first_step, alone);
    findings.tables["explain_alone"] = alone_table(pair, mixtures, alone, workers);
  }
  findings.interrupted = workers.stopped();
  return findings;
}

}  // namespace respite::studies
