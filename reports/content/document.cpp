#include "reports/content/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "reports/content/attrition.hpp"
#include "reports/content/comparison.hpp"
#include "reports/content/opening.hpp"
#include "reports/content/prose.hpp"
#include "reports/content/sweep.hpp"
#include "reports/content/two_runs.hpp"
#include "reports/content/verdict.hpp"

namespace respite::reports {
namespace {

void append(std::vector<Finding>& findings, const std::vector<Finding>& more) {
  findings.insert(findings.end(), more.begin(), more.end());
}

/// Moves the first of `from`, if it has one.
void promote(std::vector<Finding>& from, std::vector<Finding>& to) {
  if (from.empty()) return;
  to.push_back(std::move(from.front()));
  from.erase(from.begin());
}

/// Explain and sensitivity compare the first two rule sets only.
std::vector<Finding> of_first_pair(const Run& run, std::vector<Finding> findings) {
  if (run.variants().size() < 2) return findings;
  for (Finding& finding : findings)
    finding.evidence += fmt::format(" This is for {} against {}.", run.variants().front(), run.baseline());
  return findings;
}

/// Figures stand two abreast, and one with no neighbour takes the whole row.
void widen_the_unpaired(std::vector<Figure>& figures) {
  for (std::size_t i = 0; i < figures.size(); ++i) {
    if (figures[i].wide) continue;
    if (i + 1 < figures.size() && !figures[i + 1].wide) {
      ++i;
    } else {
      figures[i].wide = true;
    }
  }
}

Figure facts(std::string id, std::string title, const std::vector<Fact>& list, bool folded) {
  Grid grid{.labels = 2};
  for (const Fact& fact : list) grid.rows.push_back({{fact.name}, {fact.value}});
  return {.id = std::move(id),
          .title = std::move(title),
          .grid = std::move(grid),
          .wide = folded,
          .folded = folded};
}

/// A row for each question, and a column for each rule set that it arises in.
Figure readings(const RunInfo& info) {
  Grid grid{.header = {"Question"}};
  for (const Reading& reading : info.readings) {
    if (std::ranges::count(grid.header, reading.rules) == 0) grid.header.push_back(reading.rules);
  }
  grid.labels = grid.header.size();
  for (const Reading& reading : info.readings) {
    auto row =
        std::ranges::find(grid.rows, reading.name, [](const auto& entries) { return entries.front().text; });
    if (row == grid.rows.end()) row = grid.rows.insert(row, std::vector<Entry>(grid.labels, Entry{}));
    row->front().text = reading.name;
    (*row)[std::ranges::find(grid.header, reading.rules) - grid.header.begin()].text = reading.value;
  }
  return {.id = "readings",
          .title = "How unclear sentences were read",
          .grid = std::move(grid),
          .wide = true,
          .folded = true};
}

Section method_section(const Run& run) {
  const RunInfo& info = run.info();
  Section section{
      "method", "How this was made",
      "A trial is one expedition, played roll by roll. The intervals cover the luck of the dice, and not "
      "whether the assumptions below match your table."};
  std::vector<Fact> made{
      {"Command", info.command},
      {"Version", "Respite " + info.version},
      {"Seed", info.seed},
      {"Trials", counted(info.trials, "trial") + (info.interrupted ? ", interrupted" : "")}};
  if (!info.worth_reading.empty()) {
    made.push_back({"Trials worth reading", listed(trials_worth_reading(run))});
    made.push_back({"To read one", info.replay_command + " --trial N"});
  }
  section.add(facts("made", "The run", made, false));
  section.add(facts("assumptions", "What was assumed", info.assumptions, false));
  section.add(readings(info));

  Grid gaps;
  for (const std::string& gap : info.not_simulated) gaps.rows.push_back({{gap}});
  section.add({.id = "not-simulated",
               .title = "What is not simulated",
               .grid = std::move(gaps),
               .wide = true,
               .folded = true});

  std::vector<Fact> meanings;
  meanings.reserve(info.metrics.size());
  for (const Metric& metric : info.metrics) {
    meanings.push_back({metric.label, fmt::format("{} ({})", metric.meaning, metric.name)});
  }
  section.add(facts("meanings", "What each measure means", meanings, true));
  return section;
}

}  // namespace

std::string subtitle_of(const Run& run) {
  const RunInfo& info = run.info();
  const auto variants = run.variants();
  std::string text = run.baseline();
  if (!variants.empty()) {
    text = fmt::format("{} compared with {}",
                       variants.size() <= 3 ? listed(variants) : counted(variants.size(), "rule set"), text);
  }
  return fmt::format("{}, {}{}, seed {}", text, counted(info.trials, "trial"),
                     run.table("two_runs").empty() ? "" : " in all", info.seed);
}

std::vector<std::string> warnings_of(const Run& run) {
  std::vector<std::string> warnings;
  if (run.info().interrupted) {
    warnings.emplace_back("Interrupted: these results hold only what had finished.");
  } else if (run.info().short_of_precision) {
    warnings.emplace_back("The limit on trials came before the precision that was asked for.");
  }
  for (const std::string& warning : run.info().warnings) warnings.push_back("Warning: " + warning);
  return warnings;
}

Findings findings_of(const Run& run) {
  std::vector<Finding> why = of_first_pair(run, explain_findings(run));
  std::vector<Finding> doubts = of_first_pair(run, sensitivity_findings(run));
  std::vector<Finding> studied = sweep_findings(run);
  append(studied, tune_findings(run));
  append(studied, classes_findings(run));
  append(studied, two_runs_findings(run));

  std::vector<Finding> leading = saturation_findings(run);
  append(leading, verdict_findings(run));
  promote(why, leading);
  // A lone study is what was asked for. Among several, each gives the lead one finding at most.
  if (run.studies() <= 1) {
    for (auto* more : {&why, &doubts, &studied}) append(leading, std::exchange(*more, {}));
  }
  append(leading, stalemate_findings(run));
  append(leading, pace_findings(run));
  append(run.studies() == 1 ? studied : leading, attrition_findings(run));
  promote(doubts, leading);
  append(leading, exposure_findings(run));

  const auto end = leading.begin() + static_cast<std::ptrdiff_t>(std::min(leading.size(), kMostLeading));
  Findings findings{{leading.begin(), end}, {end, leading.end()}};
  for (const auto& more : {why, doubts, studied, ending_findings(run)}) append(findings.further, more);
  return findings;
}

std::string assumptions_of(const Run& run) {
  std::string text;
  for (const Fact& fact : run.info().assumptions)
    text += fmt::format("{}{}: {}", text.empty() ? "" : "; ", fact.name, fact.value);
  return text;
}

std::vector<std::string> trials_worth_reading(const Run& run) {
  std::vector<std::string> trials;
  for (const auto& [kind, trial] : run.info().worth_reading) {
    trials.push_back(fmt::format("{} ({})", trial, kind == "only-variant" ? "only the variant kills" : kind));
  }
  return trials;
}

Document compose(const Run& run) {
  Document document{.title = run.info().title,
                    .subtitle = subtitle_of(run),
                    .warnings = warnings_of(run),
                    .played = what_was_played(run),
                    .findings = findings_of(run),
                    .verdict = verdict_section(run),
                    .stories = stories(run),
                    .method = method_section(run)};
  if (document.findings.leading.empty()) document.findings.leading = replay_findings(document.stories);

  std::vector makers{attrition_section, comparison_section, two_runs_section,
                     sweep_section,     classes_section,    days_section,
                     deaths_section,    healing_section,    recovery_section};
  // A lone study is what was asked for, and comes before the run that goes with it.
  makers.insert(run.studies() == 1 ? makers.begin() : makers.end(),
                {explain_section, sensitivity_section, tune_section});
  for (const auto make : makers) {
    Section section = make(run);
    widen_the_unpaired(section.figures);
    if (!section.figures.empty()) document.sections.push_back(std::move(section));
  }
  // A replay alone has no sections.
  if (Section rule = rule_section(run); !document.sections.empty() && !rule.figures.empty())
    document.sections.push_back(std::move(rule));
  return document;
}

}  // namespace respite::reports
