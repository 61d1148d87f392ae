#include "sim/studies/classes.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "sim/expedition/party.hpp"
#include "sim/harness/tables.hpp"
#include "sim/input/builtin.hpp"
#include "sim/scenario/itinerary.hpp"

namespace respite::studies {
namespace {

using harness::Contrast;
using harness::Experiment;
using harness::Measure;
using input::Node;
using reports::Cell;
using stats::Estimate;

struct Entrant {
  std::string name;
  std::string_view rank;
  std::string_view rests;
  std::size_t baseline = 0;  ///< Its plan, which the variant's follows.

  /// The variant minus the baseline, times `weight`.
  void add_change(Contrast& contrast, double weight) const {
    contrast.insert(contrast.end(), {{baseline + 1, weight}, {baseline, -weight}});
  }
  [[nodiscard]] Contrast change() const { return harness::difference(baseline + 1, baseline); }
};

struct Groups {
  std::string_view kind;
  std::string_view Entrant::* trait;
  std::string_view one;
  std::string_view other;
};

constexpr std::array kGroups{Groups{"rests", &Entrant::rests, "short", "long"},
                             Groups{"rank", &Entrant::rank, "front", "back"}};

/// Which rest brings back most of what it chiefly spends.
std::string_view rests_of(const Profile& profile) {
  const PoolMask reserve = expedition::main_reserve(profile);
  EnumMap<Recharge, int> uses;
  for (std::size_t pool = 0; pool < profile.pools.size(); ++pool) {
    if ((reserve >> pool & 1U) != 0) uses[profile.pools[pool].recharge] += profile.pools[pool].uses;
  }
  if (reserve == 0) return "neither";
  return uses[Recharge::short_rest] >= uses[Recharge::long_rest] ? "short" : "long";
}

Subject with_last_member(const Subject& subject, const std::string& name) {
  Node party = subject.documents().scenario["party"];
  Node& last = party.items().back();
  if (const auto count = reports::Cell(input::to_string(last["count"])).number(); count > 1) {
    last.set("count", static_cast<int>(*count) - 1);
  } else {
    party.items().pop_back();
  }
  party.push_back(
      Node::table({{"class", name}, {"level", subject.plans().front().party.back().profile->level}}));
  return subject.edited({{"party", party}});
}

/// A ranking of classes is only as fair as what is simulated of each.
void note_what_is_new(Findings& findings, const scenario::Compiled& usual, const scenario::Compiled& own) {
  findings.parts.add(own.parts);
  for (const input::Problem& warning : own.warnings) {
    if (std::ranges::count(usual.warnings, warning.cause, &input::Problem::cause) +
            std::ranges::count(findings.warnings, warning.cause) ==
        0)
      findings.warnings.push_back(warning.cause);
  }
  for (const std::string& gap : own.not_simulated) {
    if (std::ranges::count(usual.not_simulated, gap) + std::ranges::count(findings.not_simulated, gap) == 0)
      findings.not_simulated.push_back(gap);
  }
}

/// The tables of one experiment.
class Ranking {
 public:
  Ranking(const Experiment& experiment, std::vector<Entrant> entrants, const Metric& metric)
      : experiment_(experiment),
        entrants_(std::move(entrants)),
        ranked_(*std::ranges::find(harness::character_measures(), metric.name,
                                   [](const Measure& each) { return each.metric.name; })),
        worse_(std::ranges::count(harness::kReserves, metric.mark) > 0 ? -1 : 1) {
    std::ranges::stable_sort(entrants_, std::greater{}, [this](const Entrant& entrant) {
      return worse_ * experiment_.estimate(ranked_, entrant.change()).value_or(Estimate{}).value;
    });
  }

  [[nodiscard]] reports::Table classes() const {
    reports::Table table{"rules",    "baseline",  "class",      "rank",        "rests",      "metric",
                         "estimate", "low",       "high",       "before",      "before_low", "before_high",
                         "after",    "after_low", "after_high", "first_place", "last_place", "trials"};
    for (const Entrant& entrant : entrants_) {
      const scenario::Plan& plan = experiment_.plans()[entrant.baseline];
      for (const Measure& measure : harness::character_measures()) {
        if (measure.applies_to(plan, plan.party.back()))
          add(table, entrant, measure, measure.metric.name,
              &measure == &ranked_ ? places_of(entrant) : Places{});
      }
      for (const char* of_party : {"any_death", "progress"})
        add(table, entrant, harness::find_metric(of_party), of_party, {});
    }
    return table;
  }

  [[nodiscard]] reports::Table groups() const {
    reports::Table table{"rules",    "baseline", "kind",        "group",        "against",
                         "metric",   "estimate", "low",         "high",         "favoured",
                         "left_out", "without",  "without_low", "without_high", "trials"};
    for (const Groups& groups : kGroups) add(table, groups);
    return table;
  }

 private:
  using Places = std::array<Cell, 2>;

  /// The first and the last that it could have, given whom it is clearly behind and clearly ahead of.
  [[nodiscard]] Places places_of(const Entrant& entrant) const {
    const double confidence = stats::simultaneous(entrants_.size() * (entrants_.size() - 1) / 2);
    std::size_t first = 1;
    std::size_t last = entrants_.size();
    for (const Entrant& other : entrants_) {
      Contrast gap = entrant.change();
      other.add_change(gap, -1);
      const int side = worse_ * experiment_.estimate(ranked_, gap, confidence).value_or(Estimate{}).side();
      first += side < 0 ? 1 : 0;
      last -= side > 0 ? 1 : 0;
    }
    return {first, last};
  }

  void add(reports::Table& table, const Entrant& entrant, const auto& figure, std::string_view name,
           const Places& places) const {
    const auto change = experiment_.estimate(figure, entrant.change());
    if (!change) return;
    std::vector<Cell> row =
        harness::row_of({rules(1), rules(0), entrant.name, entrant.rank, entrant.rests, name}, change);
    row = harness::row_of(std::move(row), experiment_.estimate(figure, harness::alone(entrant.baseline)));
    table.add(harness::row_of(std::move(row),
                              experiment_.estimate(figure, harness::alone(entrant.baseline + 1)),
                              {places[0], places[1], experiment_.trials()}));
  }

  /// The mean change of one group minus that of the other. Nothing if either has nobody.
  [[nodiscard]] std::optional<Estimate> gap_between(const Groups& groups, const Entrant* left_out) const {
    Contrast gap;
    for (const std::string_view side : {groups.one, groups.other}) {
      const auto belongs = [&](const Entrant& each) {
        return each.*groups.trait == side && &each != left_out;
      };
      const auto classes = static_cast<double>(std::ranges::count_if(entrants_, belongs));
      if (classes == 0) return std::nullopt;
      for (const Entrant& entrant : entrants_) {
        if (belongs(entrant)) entrant.add_change(gap, (side == groups.one ? 1 : -1) / classes);
      }
    }
    return experiment_.estimate(ranked_, gap, stats::simultaneous(kGroups.size()));
  }

  void add(reports::Table& table, const Groups& groups) const {
    const std::optional<Estimate> gap = gap_between(groups, nullptr);
    if (!gap) return;
    // A group is a few classes, so a gap may be the doing of one of them.
    const Entrant& culprit = *std::ranges::min_element(entrants_, {}, [&](const Entrant& each) {
      return gap->value * gap_between(groups, &each).value_or(*gap).value;
    });
    const std::string_view ahead = worse_ * gap->side() > 0 ? groups.other : groups.one;
    table.add(harness::row_of(
        harness::row_of({rules(1), rules(0), groups.kind, groups.one, groups.other, ranked_.metric.name}, gap,
                        {gap->side() == 0 ? "" : ahead, culprit.name}),
        gap_between(groups, &culprit), {experiment_.trials()}));
  }

  [[nodiscard]] const std::string& rules(std::size_t plan) const { return experiment_.plans()[plan].rules; }

  const Experiment& experiment_;
  std::vector<Entrant> entrants_;  ///< The worst off first.
  const Measure& ranked_;
  int worse_;  ///< The sign of a change for the worse.
};

}  // namespace

std::vector<Metric> class_metrics() {
  std::vector<Metric> metrics;
  for (const Metric& metric : harness::builtin_metrics()) {
    if (metric.is_mean() && harness::kMemberMarks.has(metric.mark) &&
        metric.needs != harness::Needs::spell_slots)
      metrics.push_back(metric);
  }
  return metrics;
}

Findings compare_classes(const Subject& subject, const Metric& metric, std::uint64_t trials,
                         Workers& workers) {
  const Subject pair = first_pair(subject, "classes");
  check_applies(metric, pair);
  Findings findings;
  harness::Design design{.seed = pair.seed(), .followed = pair.plans().front().party.size() - 1};
  Contrast everyone;
  std::vector<Entrant> entrants;
  for (const std::string& name : input::builtin_names("classes")) {
    const Subject own = with_last_member(pair, name);
    // In a campaign, a class is known by what it grows into.
    const Profile& profile = *own.plans().front().itinerary->rosters.back().back().profile;
    entrants.push_back({name, name_of(profile.rank), rests_of(profile), design.plans.size()});
    entrants.back().add_change(everyone, 1);
    design.plans.insert(design.plans.end(), own.plans().begin(), own.plans().end());
    note_what_is_new(findings, pair.compiled(), own.compiled());
  }
  design.contrasts = {everyone};

  Experiment experiment(std::move(design));
  workers.progress().expect(trials);
  findings.interrupted = !experiment.play(trials, workers);
  findings.trials = experiment.trials();
  if (findings.trials == 0) return findings;
  const Ranking ranking(experiment, std::move(entrants), metric);
  findings.tables["classes"] = ranking.classes();
  findings.tables["class_groups"] = ranking.groups();
  findings.notes.set("metric", metric.name);
  return findings;
}

}  // namespace respite::studies
