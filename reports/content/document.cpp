#include "reports/content/document.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "reports/content/comparison.hpp"
#include "reports/content/prose.hpp"
#include "reports/content/sweep.hpp"

namespace respite::reports {
namespace {

void append(std::vector<Finding>& findings, const std::vector<Finding>& more) {
  findings.insert(findings.end(), more.begin(), more.end());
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
  return fmt::format("{}, {}, seed {}", text, counted(info.trials, "trial"), info.seed);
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

std::vector<Finding> study_findings(const Run& run) {
  std::vector<Finding> findings = sweep_findings(run);
  std::vector<Finding> clauses = explain_findings(run);
  // Among several studies, the clauses are told of for the first metric only.
  if (run.studies() > 1 && !clauses.empty()) clauses.resize(1);
  for (auto more : {clauses, sensitivity_findings(run)}) {
    // These studies compare the first two rule sets only.
    if (run.variants().size() > 1 && !more.empty()) {
      more.front().evidence +=
          fmt::format(" This is for {} against {}.", run.variants().front(), run.baseline());
    }
    append(findings, more);
  }
  append(findings, tune_findings(run));
  return findings;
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
                    .findings = saturation_findings(run),
                    .stories = stories(run),
                    .method = method_section(run)};
  append(document.findings, headline_findings(run));
  append(document.findings, stalemate_findings(run));
  const auto from_studies = study_findings(run);
  // The opening stays short: with studies to tell of, the lesser measures are left to the tables.
  append(document.findings, from_studies.empty() ? further_findings(run) : from_studies);
  append(document.findings, exposure_findings(run));
  if (document.findings.empty()) document.findings = replay_findings(document.stories);

  std::vector makers{comparison_section, sweep_section,   days_section,
                     deaths_section,     healing_section, recovery_section};
  // A lone study is what was asked for, and comes before the run that goes with it.
  makers.insert(run.studies() == 1 ? makers.begin() : makers.end(),
                {explain_section, sensitivity_section, tune_section});
  for (const auto make : makers) {
    Section section = make(run);
    widen_the_unpaired(section.figures);
    if (!section.figures.empty()) document.sections.push_back(std::move(section));
  }
  return document;
}

}  // namespace respite::reports
