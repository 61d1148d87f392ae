#include "sim/harness/comparison.hpp"

#include <fmt/core.h>

#include <utility>

#include "sim/harness/tables.hpp"

namespace respite::harness {
namespace {

constexpr std::uint64_t kFirstLook = 100;

// The figures for exposure are ours and fall on one side, so the same comparison is also made without them.
Design design_of(const Subject& subject, TrialSink sink) {
  Design design = against_baseline(subject.plans(), subject.seed());
  const std::size_t count = design.plans.size();
  design.detailed = count;
  design.sink = std::move(sink);
  if (subject.compiled().exposed && count > 1) {
    const Subject unexposed = subject.edited({input::parse_edit("exposure=0")});
    design.plans.insert(design.plans.end(), unexposed.plans().begin(), unexposed.plans().end());
    for (std::size_t plan = 1; plan < count; ++plan)
      design.contrasts.push_back(difference(count + plan, count));
  }
  return design;
}

input::Node worth_reading(const NotableTrials& notable) {
  input::Node list;
  const auto add = [&list](const char* kind, std::uint64_t trial) {
    list.push_back(input::Node::table({{"kind", kind}, {"trial", trial}}));
  };
  add("typical", notable.typical());
  add("worst", notable.worst());
  if (const auto trial = notable.only_variant_kills()) add("only-variant", *trial);
  return list;
}

}  // namespace

Comparison::Comparison(const Subject& subject, TrialSink sink)
    : rule_sets_(subject.plans().size()), experiment_(design_of(subject, std::move(sink))) {}

Findings Comparison::findings(Workers& workers) const {
  using Maker = std::pair<const char*, reports::Table (*)(const ComparedPlans&)>;
  Findings findings{.trials = experiment_.trials()};
  if (findings.trials == 0) return findings;
  // The largest first.
  std::vector<Maker> makers{{"by_fight", by_fight_table},         {"by_character", by_character_table},
                            {"at_dusk", at_dusk_table},           {"by_day", by_day_table},
                            {"among_living", among_living_table}, {"summary", summary_table},
                            {"differences", differences_table},   {"breakdown", breakdown_table}};
  if (experiment_.plans().front().has_fights) makers.emplace_back("monsters", monsters_table);
  std::vector<reports::Table> tables(makers.size());
  workers.for_all(makers.size(),
                  [&](std::size_t i) { tables[i] = makers[i].second({experiment_, rule_sets_}); });
  for (std::size_t i = 0; i < makers.size(); ++i) findings.tables[makers[i].first] = std::move(tables[i]);

  if (const Timeline& timeline = experiment_.details(0).timeline;
      timeline.fights.size() < timeline.nights.size()) {
    findings.warnings.push_back(fmt::format(
        "by_fight.csv stops after day {}: it has room for {} fights under all the rule sets together",
        timeline.fights.size(), kMostFightsTallied));
  }
  if (experiment_.plans().size() > rule_sets_) {
    findings.tables["without_exposure"] = differences_table({experiment_, rule_sets_, rule_sets_});
  }
  findings.notes.set("worth_reading", worth_reading(experiment_.notable()));
  return findings;
}

Findings compare(const Subject& subject, std::uint64_t trials, Workers& workers,
                 const std::function<void(Findings)>& so_far, TrialSink sink) {
  Comparison comparison(subject, std::move(sink));
  workers.progress().expect(trials);
  for (std::uint64_t look = kFirstLook; so_far && look < trials; look *= 2) {
    if (!comparison.experiment().play(look, workers)) break;
    so_far(comparison.findings(workers));
  }
  const bool finished = comparison.experiment().play(trials, workers);
  Findings findings = comparison.findings(workers);
  findings.interrupted = !finished;
  return findings;
}

}  // namespace respite::harness
