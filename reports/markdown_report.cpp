#include <fmt/core.h>

#include <algorithm>

#include "reports/content/document.hpp"
#include "reports/content/opening.hpp"
#include "reports/content/prose.hpp"
#include "reports/report.hpp"
#include "reports/story_text.hpp"
#include "reports/terminal_text.hpp"

namespace respite::reports {
namespace {

/// Text that Markdown shows as written, in the middle of a line or in a table cell.
std::string escaped(std::string_view text) {
  std::string out;
  for (const char c : terminal_safe(text)) {
    // Entities for HTML's own marks: not every forum takes a backslash before them.
    if (c == '<') {
      out += "&lt;";
    } else if (c == '>') {
      out += "&gt;";
    } else if (c == '&') {
      out += "&amp;";
    } else {
      if (std::string_view("\\`*_[]|~#$").find(c) != std::string_view::npos) out += '\\';
      out += c;
    }
  }
  return out;
}

std::string table(const Grid& grid) {
  const std::size_t columns = grid.rows.front().size();
  std::string out = "|";
  for (std::size_t i = 0; i < columns; ++i)
    out += fmt::format(" {} |", grid.header.empty() ? "" : escaped(grid.header[i]));
  out += "\n|";
  for (std::size_t i = 0; i < columns; ++i) out += i < grid.labels ? " --- |" : " ---: |";
  for (const auto& row : grid.rows) {
    out += "\n|";
    for (const Entry& entry : row) {
      const char* bold = entry.clear ? "**" : "";
      out += fmt::format(" {0}{1}{0}{2}{3} |", bold, escaped(entry.text), entry.aside.empty() ? "" : " ",
                         escaped(entry.aside));
    }
  }
  return out + "\n";
}

/// A chart's caption is left out with the chart.
std::string section_text(const Section& section) {
  std::string out = fmt::format("\n## {}\n", escaped(section.title));
  if (!section.intro.empty()) out += fmt::format("\n{}\n", escaped(section.intro));
  for (const Figure& figure : section.figures) {
    out += fmt::format("\n### {}\n\n", escaped(figure.title));
    if (figure.chart)
      out += fmt::format("Figures: {}.\n\n", escaped(figure.chart->unit.axis(figure.chart->value_title)));
    if (!figure.chart && !figure.caption.empty()) out += escaped(figure.caption) + "\n\n";
    out += table(figure.grid);
  }
  return out;
}

std::string bullets(std::string_view heading, const std::vector<Finding>& findings) {
  std::string out = findings.empty() ? "" : fmt::format("\n## {}\n\n", heading);
  for (const Finding& finding : findings) {
    out += fmt::format("- **{}**{}{}\n", escaped(finding.claim), finding.evidence.empty() ? "" : " ",
                       escaped(finding.evidence));
  }
  return out;
}

/// In an indented block, since a forum shows no image that is not uploaded.
std::string bars_text(const Figure& figure) {
  constexpr double kLongest = 30;
  const Chart& chart = figure.chart.value();
  double most = 0;
  for (const Point& point : chart.points) most = std::max(most, point.estimate.value);
  std::vector<std::vector<std::string>> lines;
  for (std::size_t i = 0; i < chart.points.size(); ++i) {
    const Point& point = chart.points[i];
    std::string bar;
    for (double length = 0.5; length < kLongest && length * most < kLongest * point.estimate.value; ++length)
      bar += "█";
    lines.push_back({i > 0 && chart.points[i - 1].x == point.x ? "" : point.x, point.series,
                     bar + " " + phrase(point.estimate, chart.unit)});
  }
  return fmt::format("\n{}:\n\n{}\n{}\n", escaped(figure.title), aligned(lines, {}, "    "),
                     "Maimed: left with under half the hit point maximum, or petrified.");
}

std::string rule_text(const Run& run) {
  constexpr std::size_t kRoom = 2000;
  std::string out;
  for (const RuleInWords& rule : rules_in_words(run, kRoom)) {
    out += fmt::format("\n## {}\n\n", escaped(rule.heading));
    for (const std::string& change : rule.changes) out += fmt::format("- {}\n", escaped(change));
    if (!rule.further.empty())
      out += fmt::format("- The full report has {}.\n", counted(rule.further.size(), "more change"));
  }
  return out;
}

std::string opening_text(const Run& run, const Document& document) {
  std::string out = fmt::format(
      "# {}\n\nRespite report: {}. Brackets hold 95% intervals; a difference in bold is more than chance.\n",
      escaped(document.title), escaped(document.subtitle));
  for (const std::string& warning : document.warnings) out += fmt::format("\n**{}**\n", escaped(warning));
  out += bullets("Findings", document.findings.leading);
  if (!document.played.empty()) out += "\n## What was played\n\n";
  for (const auto& [name, value] : document.played) out += fmt::format("- {}: {}\n", name, escaped(value));
  out += rule_text(run);
  if (document.verdict.figures.empty()) return out;
  out += fmt::format("\n## {}\n", document.verdict.title);
  for (const Figure& figure : document.verdict.figures) {
    out += figure.chart ? bars_text(figure)
                        : fmt::format("\n{}\n\n{}", escaped(document.verdict.intro), table(figure.grid));
  }
  if (const auto [question, command] = next_step(run); !command.empty())
    out += fmt::format("\n{}:\n\n    {}\n", question, terminal_safe(command));
  return out;
}

}  // namespace

std::string brief_report(const Results& results) {
  const Run run(results);
  std::string out = opening_text(run, compose(run));
  if (!run.info().assumptions.empty()) out += fmt::format("\nAssumed: {}.\n", escaped(assumptions_of(run)));
  return out + fmt::format("\nMade by Respite {}:\n\n    {}\n", escaped(run.info().version),
                           terminal_safe(run.info().command));
}

std::string markdown_report(const Results& results) {
  const Run run(results);
  const Document document = compose(run);
  std::string out = opening_text(run, document) + bullets("More findings", document.findings.further);
  for (const Section& section : document.sections) out += section_text(section);
  // A story runs to thousands of lines: too long for a post, unless it is what was asked for.
  if (document.sections.empty()) {
    for (const Story& story : document.stories) out += story_markdown(story, escaped);
  }
  return out + section_text(document.method);
}

}  // namespace respite::reports
