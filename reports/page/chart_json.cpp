#include "reports/page/chart_json.hpp"

#include <array>
#include <map>
#include <nlohmann/json.hpp>

namespace respite::reports {
namespace {

using Json = nlohmann::json;

constexpr std::array kKindNames{"lines", "bars", "dots", "heat", "fit"};

Json json_of(const Chart& chart) {
  const double scale = chart.unit.scale();
  Json points = Json::array();
  for (const auto& [view, series, x, estimate, remark] : chart.points) {
    const Wording wording = word(estimate, chart.unit);
    points.push_back(
        Json::array({view, series, x, estimate.value * scale, estimate.low * scale, estimate.high * scale,
                     wording.number, phrase(wording) + (remark.empty() ? "" : ", " + remark)}));
  }
  Json spans = Json::array();
  for (const Span& span : chart.spans) {
    spans.push_back({{"view", span.view}, {"from", span.from}, {"to", span.to}, {"label", span.label}});
  }
  return {{"kind", kKindNames.at(static_cast<std::size_t>(chart.kind))},
          {"xTitle", chart.x_title},
          {"valueTitle", chart.unit.axis(chart.value_title)},
          {"seriesTitle", chart.series_title},
          {"viewTitle", chart.view_title},

          {"difference", chart.unit.difference},
          {"fromZero", chart.from_zero},
          {"share", chart.unit.share},
          {"reference", chart.reference * scale},
          {"referenceLabel", chart.reference_label},
          {"points", std::move(points)},
          {"spans", std::move(spans)}};
}

/// With no "<" in it, no text can end the element or open a comment.
void write(std::string& out, const Json& json) {
  const std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::size_t from = 0;
  for (std::size_t at = 0; (at = text.find('<', from)) != std::string::npos; from = at + 1)
    out.append(text, from, at - from).append("\\u003c");
  out.append(text, from);
}

}  // namespace

std::string charts_json(const std::vector<std::string>& rules, const Document& document) {
  std::map<std::string, const Chart*> charts;
  const auto add = [&](const Section& section) {
    for (const Figure& figure : section.figures) {
      if (figure.chart) charts[figure.id] = &*figure.chart;
    }
  };
  add(document.verdict);
  for (const Section& section : document.sections) add(section);
  // One chart at a time, since a tree of JSON is many times the size of its text.
  std::string out = R"({"charts":{)";
  for (const auto& [id, chart] : charts) {
    if (out.back() == '}') out += ',';
    write(out, id);
    write(out += ':', json_of(*chart));
  }
  write(out += R"(},"rules":)", rules);
  out += '}';
  return out;
}

}  // namespace respite::reports
