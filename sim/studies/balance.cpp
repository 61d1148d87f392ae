#include "sim/studies/balance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>

#include "engine/resting/quality.hpp"
#include "sim/harness/comparison.hpp"
#include "sim/studies/explain.hpp"
#include "sim/studies/replay.hpp"
#include "sim/studies/sensitivity.hpp"
#include "sim/studies/sweep.hpp"
#include "sim/studies/tune.hpp"

namespace respite::studies {
namespace {

struct BalanceStudy {
  std::string_view name;
  /// Roughly its share of the time.
  double share;
  std::function<Findings()> play;
};

std::vector<Axis> standard_axes(const Subject& subject) {
  const auto has_class = [](const scenario::Member& member) {
    return !member.profile->character_class.empty();
  };
  std::vector<Axis> axes;
  if (std::ranges::all_of(subject.plans().front().party, has_class)) {
    axes.push_back(parse_axis(fmt::format("level=1..{}", kMaxLevel)));
  }
  if (std::ranges::any_of(subject.plans(), &scenario::Plan::uses_quality)) {
    Axis& quality = axes.emplace_back(Axis{"quality", {input::Node()}});
    quality.values.insert(quality.values.end(), names_of<Quality>.begin(), names_of<Quality>.end());
  }
  if (axes.empty()) throw input::BadInput("the party is written out, and no rule set uses quality");
  return axes;
}

}  // namespace

Findings balance(const Subject& subject, const Metric& metric, std::uint64_t trials, JournalStore* journals,
                 Workers& workers) {
  check_applies(metric, first_pair(subject, "balance"));
  const auto scaled = [trials](std::uint64_t usual) {
    return std::max<std::uint64_t>(trials * usual / harness::kDefaultTrials, 1);
  };
  const std::uint64_t fewer = scaled(kDefaultTrials);
  const auto sweep = [&] {
    return Sweep(subject, standard_axes(subject), scaled(kDefaultCellTrials), journals, workers,
                 {metric.name})
        .play(workers);
  };
  const std::array<BalanceStudy, 4> parts{{
      // All the trials, so that the shares add up to the very difference that the report opens with.
      {"explain", 0.26, [&] { return explain(subject, trials, workers, fewer); }},
      {"sensitivity", 0.2, [&] { return sensitivity(subject, metric, fewer, workers); }},
      {"tune", 0.06, [&] { return tune(subject, {default_range(subject), metric}, fewer, workers); }},
      {"sweep", 0.43, sweep},
  }};

  workers.progress().begin("run", 0.05);
  Findings findings = harness::compare(subject, trials, workers);
  if (findings.trials == 0) return findings;
  const std::vector<input::Node>& notable = findings.notes["worth_reading"].items();
  const bool only_variant = notable.back()["kind"].text() == "only-variant";
  findings.absorb(replay(subject, (only_variant ? notable.back() : notable.front())["trial"].integer(),
                         workers.abandon_flag()));
  findings.notes.set("metric", metric.name);

  for (const BalanceStudy& part : parts) {
    findings.interrupted = findings.interrupted || workers.stopped();
    if (findings.interrupted) break;
    workers.progress().begin(std::string(part.name), part.share);
    workers.progress().announce();
    try {
      findings.absorb(part.play());
    } catch (const input::BadInput& error) {
      findings.warnings.push_back(
          fmt::format("{} was left out: {}", part.name, error.problems().front().cause));
    }
  }
  return findings;
}

}  // namespace respite::studies
