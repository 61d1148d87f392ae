#include <fmt/core.h>

#include <algorithm>

#include "reports/content/document.hpp"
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

/// Captions are left out: they explain charts.
std::string section_text(const Section& section) {
  std::string out = fmt::format("\n## {}\n", escaped(section.title));
  if (!section.intro.empty()) out += fmt::format("\n{}\n", escaped(section.intro));
  for (const Figure& figure : section.figures) {
    out += fmt::format("\n### {}\n\n", escaped(figure.title));
    if (figure.chart)
      out += fmt::format("Figures: {}.\n\n", escaped(figure.chart->unit.axis(figure.chart->value_title)));
    out += table(figure.grid);
  }
  return out;
}

}  // namespace

std::string markdown_report(const Results& results) {
  const Document document = compose(Run(results));
  std::string out = fmt::format(
      "# {}\n\nRespite report: {}. Brackets hold 95% intervals; a difference in bold is clear of 0.\n",
      escaped(document.title), escaped(document.subtitle));
  for (const std::string& warning : document.warnings) out += fmt::format("\n**{}**\n", escaped(warning));
  if (!document.findings.empty()) out += "\n## Findings\n\n";
  for (const Finding& finding : document.findings) {
    out += fmt::format("- **{}**{}{}\n", escaped(finding.claim), finding.evidence.empty() ? "" : " ",
                       escaped(finding.evidence));
  }
  for (const Section& section : document.sections) out += section_text(section);
  // A story runs to thousands of lines: too long for a post, unless it is what was asked for.
  if (document.sections.empty()) {
    for (const Story& story : document.stories) out += story_markdown(story, escaped);
  }
  return out + section_text(document.method);
}

}  // namespace respite::reports
