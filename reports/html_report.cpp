#include <fmt/core.h>

#include <cstdint>  // Which mustache.hpp uses and does not include.
#include <kainjow/mustache.hpp>
#include <span>

#include "reports/content/document.hpp"
#include "reports/content/opening.hpp"
#include "reports/content/prose.hpp"
#include "reports/page/assets.hpp"
#include "reports/page/chart_json.hpp"
#include "reports/report.hpp"
#include "reports/story_text.hpp"

namespace respite::reports {
namespace {

using Data = kainjow::mustache::data;
using kainjow::mustache::html_escape;

/// Cells are too many to go through the template.
std::string table_html(const Grid& grid) {
  std::string out = "<table>";
  if (!grid.header.empty()) {
    out += "<thead><tr>";
    for (std::size_t i = 0; i < grid.header.size(); ++i) {
      out += fmt::format("<th scope=col{}>{}</th>", i < grid.labels ? "" : " class=figures",
                         html_escape(grid.header[i]));
    }
    out += "</tr></thead>";
  }
  out += "<tbody>";
  for (const auto& row : grid.rows) {
    out += "\n<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string text = html_escape(row[i].text);
      if (i == 0) {
        out.append("<th scope=row>").append(text).append("</th>");
      } else if (i < grid.labels) {
        out.append("<td>").append(text).append("</td>");
      } else {
        out.append(row[i].clear ? "<td class=figures><b>" : "<td class=figures><span>").append(text);
        out.append(row[i].clear ? "</b> <small>" : "</span> <small>").append(html_escape(row[i].aside));
        out.append("</small></td>");
      }
    }
    out += "</tr>";
  }
  return out + "</tbody></table>";
}

/// Mustache takes an empty string for true; a text that may be missing is false when it is.
Data optional_text(const std::string& text) { return text.empty() ? Data(false) : Data(text); }

template <typename Items, typename Convert>
Data list_of(const Items& items, Convert convert) {
  Data list(Data::type::list);
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

Data figure_data(const Figure& figure) {
  const bool drawn = figure.chart && !assets::scripts().empty();
  Data data;
  data.set("id", figure.id);
  data.set("title", optional_text(figure.title));
  data.set("caption", optional_text(figure.chart && !drawn ? "" : figure.caption));
  data.set("unit", optional_text(figure.chart ? figure.chart->unit.axis(figure.chart->value_title) : ""));
  data.set("drawn", drawn);
  data.set("wide", figure.wide || (figure.chart && !drawn && figure.grid.header.size() > 3));
  data.set("folded", figure.folded);
  data.set("table", table_html(figure.grid));
  return data;
}

Data section_data(const Section& section) {
  Data data;
  data.set("id", section.id);
  data.set("title", section.title);
  data.set("intro", optional_text(section.intro));
  data.set("figures", list_of(section.figures, figure_data));
  return data;
}

Data finding_data(const Finding& finding) {
  Data data("claim", finding.claim);
  data.set("evidence", finding.evidence);
  return data;
}

Data fact_data(const Fact& fact) {
  Data data("name", fact.name);
  data.set("value", fact.value);
  return data;
}

Data rule_data(const RuleInWords& rule) {
  Data data("heading", rule.heading);
  data.set("changes", list_of(rule.changes, optional_text));
  data.set("further", list_of(rule.further, optional_text));
  data.set("shown", !rule.changes.empty());
  data.set("more", optional_text(rule.further.empty()   ? ""
                                 : rule.changes.empty() ? rule.heading
                                                        : counted(rule.further.size(), "more change")));
  return data;
}

/// The first screen.
void set_opening(Data& page, const Run& run, const Document& document) {
  constexpr std::size_t kRoomForRules = 420;
  const auto& [leading, further] = document.findings;
  page.set("played", list_of(document.played, fact_data));
  page.set("headline", leading.empty() ? Data(false) : finding_data(leading.front()));
  page.set("findings", list_of(std::span(leading).subspan(leading.empty() ? 0 : 1), finding_data));
  page.set("further", list_of(further, finding_data));
  page.set("has_further", !further.empty());
  page.set("rules", list_of(rules_in_words(run, run.variants().size() > 2 ? 0 : kRoomForRules), rule_data));
  page.set("verdict", document.verdict.figures.empty() ? Data(false) : section_data(document.verdict));
  const Fact next = next_step(run);
  page.set("next", next.value.empty() ? Data(false) : fact_data(next));
}

Data story_data(const Story& story) {
  Data data("rules", story.rules);
  data.set("lines", story_html(story));
  return data;
}

Data replay_data(const Document& document) {
  if (document.stories.empty()) return {false};
  Data data("trial", document.stories.front().trial);
  data.set("open", document.sections.empty());
  data.set("stories", list_of(document.stories, story_data));
  return data;
}

}  // namespace

std::string html_report(const Results& results) {
  const Run run(results);
  const Document document = compose(run);
  const std::string_view scripts = assets::scripts();

  Data page;
  page.set("style", std::string(assets::style()));
  page.set("title", document.title);
  page.set("subtitle", document.subtitle);
  page.set("warnings", list_of(document.warnings, optional_text));
  set_opening(page, run, document);
  page.set("has_figures", !document.sections.empty());
  page.set("sections", list_of(document.sections, section_data));
  page.set("replay", replay_data(document));
  page.set("method", section_data(document.method));
  page.set("notices", scripts.empty() ? Data(false) : Data(std::string(assets::notices())));

  page.set("section",
           Data(kainjow::mustache::partial([] { return std::string(assets::section_template()); })));
  std::string out = kainjow::mustache::mustache(std::string(assets::page_template())).render(page);

  // The libraries are most of the page, so they are copied once, past the template.
  if (!scripts.empty()) {
    const std::string charts = charts_json(run.info().rules, document);
    out.reserve(out.size() + charts.size() + scripts.size() + 200);
    out.append("<script type=\"application/json\" id=\"charts\">").append(charts).append("</script>\n");
    out.append("<script>").append(scripts).append("</script>\n");
  }
  out += "</body>\n</html>\n";
  return out;
}

}  // namespace respite::reports
