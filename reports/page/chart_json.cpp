#include "reports/page/chart_json.hpp"

#include <array>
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
                     wording.number, phrase(estimate, chart.unit) + (remark.empty() ? "" : ", " + remark)}));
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

}  // namespace

std::string charts_json(const std::vector<std::string>& rules, const std::vector<Section>& sections) {
  Json page{{"rules", rules}, {"charts", Json::object()}};
  for (const Section& section : sections) {
    for (const Figure& figure : section.figures) {
      if (figure.chart) page["charts"][figure.id] = json_of(*figure.chart);
    }
  }
  // With no "<" in it, no text can end the element or open a comment.
  std::string text;
  for (const char c : page.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    if (c == '<') {
      text += "\\u003c";
    } else {
      text += c;
    }
  }
  return text;
}

}  // namespace respite::reports
