#include "sim/studies/precision.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/harness/comparison.hpp"

namespace respite::studies {
namespace {

constexpr std::uint64_t kFirstLook = 1000;
constexpr double kLeastGrowth = 1.1;
constexpr double kMostGrowth = 4;

/// The widest margin of those asked for; nothing while the metric has had no events.
std::optional<double> margin_of(const harness::Experiment& experiment, const Metric& metric,
                                std::size_t rule_sets) {
  const auto level = [&](std::size_t plan) {
    return experiment.estimate(metric, harness::alone(plan)).value_or(stats::Estimate{}).value;
  };
  double widest = 0;
  bool any_events = level(0) > 0;
  for (std::size_t plan = rule_sets > 1 ? 1 : 0; plan < rule_sets; ++plan) {
    const auto estimate =
        experiment.estimate(metric, plan == 0 ? harness::alone(0) : harness::difference(plan, 0));
    if (!estimate) return std::nullopt;
    widest = std::max({widest, estimate->high - estimate->value, estimate->value - estimate->low});
    any_events = any_events || level(plan) > 0;
  }
  return any_events ? std::optional(widest) : std::nullopt;
}

}  // namespace

Findings compare_precisely(const Subject& subject, const Precision& precision, Workers& workers,
                           const harness::TrialSink& sink) {
  check_applies(precision.metric, subject);
  harness::Comparison comparison(subject, sink);
  const auto within_limit = [&](double trials) {
    return static_cast<std::uint64_t>(
        std::min(std::ceil(trials), static_cast<double>(precision.most_trials)));
  };

  std::optional<double> margin;
  bool reached = false;
  bool interrupted = false;
  for (std::uint64_t trials = within_limit(kFirstLook);;) {
    interrupted = !comparison.experiment().play(trials, workers);
    if (interrupted) break;
    margin = margin_of(comparison.experiment(), precision.metric, subject.plans().size());
    reached = margin && *margin <= precision.margin;
    if (reached || trials == precision.most_trials) break;

    const auto played = static_cast<double>(trials);
    const double growth = margin ? std::max(std::pow(*margin / precision.margin, 2), kLeastGrowth) : INFINITY;
    workers.progress().expect(within_limit(played * growth));
    if (trials == kFirstLook) workers.progress().announce();
    trials = within_limit(played * std::min(growth, kMostGrowth));
  }

  Findings findings = comparison.findings(workers);
  findings.interrupted = interrupted;
  findings.notes.set("metric", precision.metric.name);
  findings.notes.set("precision", input::Node::table({{"margin", precision.margin}, {"reached", reached}}));
  if (!reached && !interrupted) {
    findings.warnings.push_back(fmt::format(
        "the precision was not reached in {} trials: {}; --trials raises the limit", findings.trials,
        margin ? fmt::format("the margin is {:.3g}", *margin)
               : fmt::format("{} has had no events", precision.metric.name)));
  }
  return findings;
}

}  // namespace respite::studies
