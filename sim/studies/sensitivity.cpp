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

/// A tactic or an assumption in words, with `{}` for its value.
struct Label {
  std::string_view setting;
  std::string_view words;
  std::string_view value_starts = {};
};

// clang-format off
constexpr Label kLabels[] = {
    {"tactics.hit_dice", "Hit dice are spent until full", "until"}, {"tactics.hit_dice", "No hit die is wasted", "no-"},
    {"tactics.hit_dice", "Spending hit dice: {}"}, {"tactics.first_aid", "First aid: {}"},
    {"tactics.adapt", "The party adapts to the rules: {}"}, {"tactics.party_targets", "Whom the party attacks: {}"},
    {"tactics.monster_targets", "Whom monsters attack: {}"}, {"tactics.strike_fallen", "Monsters strike the fallen {} of the time"},
    {"tactics.retreat", "The party retreats: {}"}, {"tactics.defeat", "A beaten party is {}"},
    {"tactics.morale", "Beaten foes may flee: {}"}, {"tactics.keep_away", "The party keeps its distance: {}"},
    {"tactics.spread_out", "The party spreads out: {}"}, {"policy.preset", "The party is {}"},
    {"tactics.potions", "Potions are drunk: {}"}, {"tactics.heal_below", "Between fights, the party heals those under {}"},
    {"tactics.spare_slots", "Spare slots go on healing: {}"}, {"tactics.healing", "Healing in a fight: {}"},
    {"tactics.rationing", "Rationing of spells: {}"}, {"exposure", "No risk of disease", "0"}, {"exposure", "Twice the risk of disease"},
    {"encounters.foes", "Most fights are against one foe", "{ one = 6"}, {"encounters.foes", "Most fights are against crowds"},
    {"encounters.leader", "{} of groups have a leader"}, {"encounters.bosses", "Bosses in any fight: {}"},
    {"encounters.mobs", "Mobs of sturdy foes: {}"}, {"encounters.distance", "Fights start {}"},
    {"tactics.pursuit", "Rounds of pursuit after a retreat: {}"}, {"tactics.return_after", "Wait before going back for the fallen: {}"},
    {"tactics.reach_back_rank", "Foes reach the back rank {} of the time"}, {"encounters.surprise", "The party is sometimes surprised", "{ party"},
    {"encounters.surprise", "Foes are sometimes surprised", "{ foes"}, {"encounters.surprise", "Nobody is surprised"},
    {"party.*.components.revivify", "No diamonds for revivify"}, {"party.*.potions", "No potions"}, {"party.*.magic_weapons", "No magic weapons"}};
// clang-format on

std::string label_for(std::string_view setting, const input::Node& value) {
  std::string text = input::to_string(value);
  const auto* const label = std::ranges::find_if(kLabels, [&](const Label& each) {
    return each.setting == setting && text.starts_with(each.value_starts);
  });
  if (label == std::end(kLabels)) return "";
  if (value.is_flag()) text = value.flag() ? "yes" : "no";
  std::ranges::replace(text, '-', ' ');
  return fmt::format(fmt::runtime(label->words), text);
}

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
    for (const input::Node& value : dial.alternatives) {
      changes.push_back({dial.path,
                         input::to_string(value),
                         name_of(dial.kind),
                         label_for(dial.path, value),
                         {{dial.path, value}}});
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
