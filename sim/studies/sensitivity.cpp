#include "sim/studies/sensitivity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/harness/tables.hpp"
#include "sim/rules/readings.hpp"

namespace respite::studies {
namespace {

using harness::Contrast;
using stats::Estimate;

struct Change {
  std::string setting;
  std::string value;
  std::string_view kind;
  std::string label;
  std::vector<input::Edit> edits;
  /// The baseline and the variant after the edits.
  std::vector<scenario::Plan> plans;
};

std::vector<Change> changes_to(const Subject& pair) {
  std::vector<Change> changes;
  for (const auto& [name, document] : pair.documents().rule_sets) {
    for (const rules::Reading& reading : rules::readings_of(document)) {
      for (const rules::Answer& answer : reading.alternatives) {
        Change& change = changes.emplace_back(
            Change{name + "." + reading.key, answer.label, "reading", reading.question, answer.edits});
        for (input::Edit& edit : change.edits) edit.path = name + "." + edit.path;
      }
    }
    for (const input::Member& trigger : document["triggers"].members()) {
      const std::string path = fmt::format("{}.triggers.{}", name, trigger.key);
      changes.push_back({path,
                         "false",
                         "trigger",
                         fmt::format("{} without its rule “{}”", name, trigger.key),
                         {{path, false}}});
    }
  }
  for (const scenario::Dial& dial : pair.compiled().dials) {
    for (const auto& [value, label] : dial.alternatives) {
      changes.push_back(
          {dial.path, input::to_string(value), name_of(dial.kind), label, {{dial.path, value}}});
    }
  }
  return changes;
}

/// Drops, with a warning, any change that the scenario cannot take.
void compile(const Subject& pair, std::vector<Change>& changes, Workers& workers, Findings& findings) {
  std::vector<std::string> refusals(changes.size());
  workers.for_each(changes.size(), [&](std::size_t i) {
    try {
      changes[i].plans = pair.edited(changes[i].edits).plans();
    } catch (const input::BadInput& error) {
      refusals[i] = fmt::format("{} = {} was not tried: {}", changes[i].setting, changes[i].value,
                                error.problems().front().cause);
    }
  });
  std::ranges::copy_if(refusals, std::back_inserter(findings.warnings),
                       [](auto& text) { return !text.empty(); });
  std::erase_if(changes, [](const Change& change) { return change.plans.empty(); });
}

// The design holds the unchanged pair, and then the pair for each change.
Contrast difference_under(std::size_t change) { return harness::difference(2 * change + 3, 2 * change + 2); }
Contrast shift_by(std::size_t change) { return {{2 * change + 3, 1}, {2 * change + 2, -1}, {1, -1}, {0, 1}}; }

struct Influence {
  const Change* change = nullptr;
  Estimate difference;
  Estimate shift;

  [[nodiscard]] bool within_noise() const { return shift.side() == 0; }
  [[nodiscard]] double least() const {
    return within_noise() ? 0 : std::min(std::abs(shift.low), std::abs(shift.high));
  }
  [[nodiscard]] double most() const { return std::max(std::abs(shift.low), std::abs(shift.high)); }
};

void add_ranking(reports::Table& table, const harness::Experiment& experiment, const Metric& metric,
                 const std::vector<Change>& changes) {
  std::vector<Influence> influences;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (const auto shift = experiment.estimate(metric, shift_by(i), stats::simultaneous(changes.size()))) {
      if (const auto difference = experiment.estimate(metric, difference_under(i))) {
        influences.push_back({&changes[i], *difference, *shift});
      }
    }
  }
  // What is within noise keeps the order in which it was tried.
  std::ranges::stable_sort(influences, std::greater{}, [](const Influence& influence) {
    return influence.within_noise() ? 0 : std::abs(influence.shift.value);
  });
  for (const Influence& influence : influences) {
    // Changes that cannot be told apart share a rank.
    const auto clearly_larger = std::ranges::count_if(
        influences, [&](const Influence& other) { return other.least() > influence.most(); });
    const Change& change = *influence.change;
    table.add(harness::row_of({change.setting, change.value, change.kind, metric.name}, influence.difference,
                              {influence.shift.value, influence.shift.low, influence.shift.high,
                               influence.within_noise() ? reports::Cell() : reports::Cell(clearly_larger + 1),
                               influence.within_noise(), change.label, experiment.trials()}));
  }
}

}  // namespace

Findings sensitivity(const Subject& subject, const Metric& metric, std::uint64_t trials, Workers& workers) {
  const Subject pair = first_pair(subject, "sensitivity");
  check_applies(metric, pair);
  Findings findings;
  std::vector<Change> changes = changes_to(pair);
  compile(pair, changes, workers, findings);

  harness::Design design{.plans = pair.plans(), .seed = pair.seed()};
  for (std::size_t i = 0; i < changes.size(); ++i) {
    design.plans.insert(design.plans.end(), changes[i].plans.begin(), changes[i].plans.end());
    design.contrasts.push_back(shift_by(i));
  }
  harness::Experiment experiment(std::move(design));
  workers.progress().expect(trials);
  findings.interrupted = !experiment.play(trials, workers);
  findings.trials = experiment.trials();
  if (findings.trials == 0) return findings;

  reports::Table table{"setting", "value",     "kind",       "metric", "estimate",     "low",   "high",
                       "shift",   "shift_low", "shift_high", "rank",   "within_noise", "label", "trials"};
  add_ranking(table, experiment, metric, changes);
  // The death rate alone flatters a rule that maims.
  if (metric.name == "death_rate") add_ranking(table, experiment, harness::find_metric("lost"), changes);
  findings.tables["sensitivity"] = std::move(table);
  findings.notes.set("metric", metric.name);
  return findings;
}

}  // namespace respite::studies
