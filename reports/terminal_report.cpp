#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "reports/content/attrition.hpp"
#include "reports/content/comparison.hpp"
#include "reports/content/document.hpp"
#include "reports/content/opening.hpp"
#include "reports/content/prose.hpp"
#include "reports/content/sweep.hpp"
#include "reports/content/two_runs.hpp"
#include "reports/content/verdict.hpp"
#include "reports/report.hpp"
#include "reports/story_text.hpp"
#include "reports/terminal_text.hpp"

namespace respite::reports {
namespace {

using Lines = std::vector<std::vector<std::string>>;

constexpr std::size_t kMostRows = 40;
constexpr std::size_t kGap = 2;

std::size_t width_of(const Lines& lines, std::size_t column) {
  std::size_t width = 0;
  for (const auto& line : lines) width = std::max(width, display_width(terminal_safe(line[column])));
  return width;
}

/// The grid as text, with the figures of each column ending one under another.
Lines lines_of(const Grid& grid, std::size_t rows) {
  Lines lines(rows + 1, grid.header);
  for (std::size_t column = 0; column < grid.header.size(); ++column) {
    std::size_t widest = 0;
    for (std::size_t i = 0; i < rows; ++i)
      widest = std::max(widest, display_width(grid.rows[i][column].text));
    for (std::size_t i = 0; i < rows; ++i) {
      const Entry& entry = grid.rows[i][column];
      const std::size_t padding = column < grid.labels ? 0 : widest - display_width(entry.text);
      lines[i + 1][column] = std::string(padding, ' ') + entry.joined() + (entry.clear ? "*" : "");
    }
  }
  return lines;
}

/// Columns that do not fit go into further tables below, each with the labels again.
std::string laid_out(const Grid& grid) {
  if (grid.rows.empty()) return "";
  const Lines lines = lines_of(grid, std::min(grid.rows.size(), kMostRows));
  std::size_t labels_width = 0;
  for (std::size_t column = 0; column < grid.labels; ++column) labels_width += width_of(lines, column) + kGap;

  std::string out;
  for (std::size_t first = grid.labels, end = first; first < grid.header.size() && !grid.rows.empty();
       first = end) {
    std::size_t width = labels_width + width_of(lines, end++);
    while (end < grid.header.size() && (width += kGap + width_of(lines, end)) <= kTerminalWidth) ++end;
    Lines part;
    for (const auto& line : lines) {
      auto& cells = part.emplace_back(line.begin(), line.begin() + grid.labels);
      cells.insert(cells.end(), line.begin() + first, line.begin() + end);
    }
    out += "\n" + aligned(part);
  }
  if (grid.rows.size() > kMostRows)
    out += fmt::format("... and {}\n", counted(grid.rows.size() - kMostRows, "more row"));
  return out;
}

/// One table, even when it is too wide for a line a row: the intervals then go under their figures.
std::string in_one_table(const Grid& grid) {
  const Lines lines = lines_of(grid, grid.rows.size());
  std::size_t width = width_of(lines, 0);
  for (std::size_t column = 1; column < grid.header.size(); ++column) width += kGap + width_of(lines, column);
  if (width <= kTerminalWidth) return laid_out(grid);

  Lines stacked{grid.header};
  for (const std::vector<Entry>& row : grid.rows) {
    Lines pair(2);
    for (const Entry& entry : row) {
      pair[0].push_back(entry.text + (entry.clear ? "*" : ""));
      pair[1].push_back(entry.aside);
    }
    stacked.insert(stacked.end(), pair.begin(), pair.end());
  }
  return "\n" + aligned(stacked);
}

std::string told(const std::vector<Finding>& findings) {
  std::string out = findings.empty() ? "" : "\n";
  for (const Finding& finding : findings) out += wrapped(finding.claim + " " + finding.evidence, "- ");
  return out;
}

std::string opening(const Run& run, bool with_rule) {
  constexpr std::size_t kRoom = 280;
  std::string played;
  for (const auto& [name, value] : what_was_played(run))
    played += fmt::format("{}{}: {}.", played.empty() ? "" : " ", name, value);
  std::string out = played.empty() ? "" : wrapped(played);
  if (!with_rule || run.variants().size() > 2) return out;
  for (const RuleInWords& rule : rules_in_words(run, kRoom)) {
    if (rule.changes.empty()) continue;
    const std::size_t all = rule.changes.size() + rule.further.size();
    out += "\n" + wrapped(rule.further.empty()
                              ? rule.heading + ":"
                              : fmt::format("{} ({} of {} changes; the report has all):", rule.heading,
                                            rule.changes.size(), all));
    for (const std::string& change : rule.changes) out += wrapped(change, "  ");
  }
  return out;
}

/// With the rule sets' counters and the metric that was asked for, where the results hold them.
std::vector<std::string> with_own(const Run& run, std::vector<std::string> metrics) {
  std::ranges::copy(run.counters(), std::back_inserter(metrics));
  if (std::ranges::count(metrics, run.info().headline_metric) == 0)
    metrics.push_back(run.info().headline_metric);
  std::erase_if(metrics, [&](const auto& name) { return !run.table("summary").find({{"metric", name}}); });
  return metrics;
}

std::string comparison(const Run& run) {
  if (run.table("summary").empty()) return "";
  if (const Section verdict = has_tiers(run) ? verdict_section(run) : Section{}; verdict.figures.size() > 1)
    return laid_out(verdict.figures.front().grid) + wrapped(verdict.intro);
  if (run.info().rules.size() <= 2) {
    return in_one_table(
        metrics_by_rules(run, with_own(run, {"deaths_per_100_fights", "progress", "downtime_days",
                                             "death_rate", "lost", "party_wipe"})));
  }
  return laid_out(rules_by_metrics(run, "summary", {"deaths_per_100_fights", "progress", "downtime_days"})) +
         laid_out(rules_by_metrics(run, "summary", with_own(run, {"death_rate", "lost"}))) +
         laid_out(rules_by_metrics(run, "differences",
                                   with_own(run, {"deaths_per_100_fights", "death_rate", "lost"})));
}

/// For two rule sets and one key, there is room for the levels beside their difference.
Grid levels_and_difference(const Run& run, const std::string& metric) {
  Chart chart = sweep_levels(run, metric);
  Grid grid = numbers_of(chart);
  grid.header.emplace_back("Difference");
  chart = sweep_differences(run, metric);
  for (auto& row : grid.rows) {
    const auto point = std::ranges::find(chart.points, row.front().text, &Point::x);
    row.push_back(entry_for(point == chart.points.end() ? Estimate{} : point->estimate, chart.unit));
  }
  return grid;
}

std::string sweep(const Run& run, const Metric& metric) {
  const bool compares = !run.variants().empty();
  const Chart chart = compares ? sweep_differences(run, metric.name) : sweep_levels(run, metric.name);
  if (chart.points.empty()) return "";
  std::string title = metric.heading();
  Grid grid;
  if (run.variants().size() == 1 && chart.kind == ChartKind::lines) {
    grid = levels_and_difference(run, metric.name);
  } else {
    grid = sweep_crosstab(run, metric.name);
    if (grid.rows.empty()) grid = numbers_of(chart);
    if (compares) title += ", difference from " + run.baseline();
  }
  if (grid.header.size() > grid.labels + 3) {
    for (auto& row : grid.rows) std::ranges::for_each(row, &std::string::clear, &Entry::aside);
    title += " (intervals are in the report)";
  }
  std::string out = "\n" + wrapped(title + ":") + laid_out(grid).erase(0, 1);
  for (const Figure& summary : sweep_summaries(run, metric)) {
    if (!summary.folded && !summary.grid.rows.empty())
      out += "\n" + wrapped(summary.title + ":") + laid_out(summary.grid).erase(0, 1);
  }
  return out;
}

std::string sensitivity(const Run& run) {
  constexpr std::size_t kMostChanges = 8;
  const Metric metric = run.metric(run.info().headline_metric);
  const std::size_t tried = sensitivity_ranking(run, metric.name, true).rows.size();
  if (tried == 0) return "";
  const Grid ranked = sensitivity_ranking(run, metric.name, false);
  if (ranked.rows.empty())
    return fmt::format("\nNone of {} clearly moves the difference.\n", counted(tried, "change"));
  // A change can take a whole sentence to describe, so it goes last, where it can wrap.
  Lines lines;
  for (const auto& line : lines_of(ranked, std::min(ranked.rows.size(), kMostChanges))) {
    lines.push_back({line[0], line[3], line[4], line[1]});
  }
  return "\n" + wrapped(metric.label + ", changes that clearly move the difference:") + aligned(lines) +
         fmt::format("Of {} tried, {} move it{}.\n", counted(tried, "change"), ranked.rows.size(),
                     ranked.rows.size() > kMostChanges
                         ? fmt::format("; these are the largest {}", kMostChanges)
                         : "");
}

std::string study_tables(const Run& run) {
  std::string out = laid_out(clause_shares(run)) + sensitivity(run);
  if (!run.table("sweep").empty()) {
    for (const std::string& name : run.study_metrics()) out += sweep(run, run.metric(name));
  }
  out += laid_out(class_places(run)) + laid_out(two_runs_figures(run, false));
  for (const Figure& figure : tune_section(run).figures) {
    out += laid_out(figure.grid);
    if (!figure.chart && !figure.caption.empty()) out += wrapped(figure.caption);
  }
  return out;
}

std::string replay(const Run& run) {
  const auto all = stories(run);
  std::string out = told(replay_findings(all));
  for (const Story& story : all) out += story_for_terminal(story);
  if (all.front().unfolds("")) return out;
  // Not wrapped, so that it can be pasted.
  return out + fmt::format(
                   "\nFor one fight roll by roll, give its number to --fight. For everything:\n  {} --trial "
                   "{} --fight all\n",
                   terminal_safe(run.info().replay_command), terminal_safe(all.front().trial));
}

std::string footnotes(const Run& run, bool tables) {
  std::string out = "\nIn brackets: 95% intervals.";
  if (tables && !run.variants().empty()) out += " pt: percentage points. *: a clear difference.";
  out += '\n';
  if (!run.table("summary").empty())
    out += "Maimed: left with under half the hit point maximum, or petrified. Lost: dead or maimed.\n";
  if (!run.info().assumptions.empty()) out += wrapped(assumptions_of(run) + ".", "Assumed: ");
  // Commands are not wrapped, so that they can be pasted.
  if (const auto [question, command] = next_step(run); !command.empty())
    out += fmt::format("{}: {}\n", question, terminal_safe(command));
  if (!run.info().worth_reading.empty()) {
    out += fmt::format("To read trial {}: {} --trial {}\n", terminal_safe(trials_worth_reading(run).back()),
                       terminal_safe(run.info().replay_command),
                       terminal_safe(run.info().worth_reading.back().value));
  }
  return out;
}

}  // namespace

std::string terminal_report(const Results& results) {
  const Run run(results);
  std::string out = wrapped(fmt::format("{}: {}", run.info().title, subtitle_of(run)));
  for (const std::string& warning : warnings_of(run)) out += wrapped(warning);

  if (run.table("summary").empty() && !run.table("replay").empty()) return out + replay(run);

  // A lone study's tables take the room of the rule and the run's.
  const bool lone = run.studies() == 1;
  const std::string tables = lone ? study_tables(run) : comparison(run);
  return out + opening(run, !lone) + told(findings_of(run).leading) + tables +
         footnotes(run, !tables.empty());
}

}  // namespace respite::reports
