#include "reports/page/glance.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "reports/content/document.hpp"
#include "reports/page/chart_json.hpp"

namespace respite::reports {
namespace {

using Json = nlohmann::json;

constexpr std::array kMetrics{"deaths_per_100_fights", "death_rate", "lost", "progress", "downtime_days"};
constexpr std::array<std::string_view, 2> kCharts{"lost-by-day", "sawtooth"};

Json json_of(const Estimate& estimate, const Unit& unit) {
  if (!estimate.known()) return nullptr;
  const Entry entry = entry_for(estimate, unit);
  return {{"text", entry.text},      {"aside", entry.aside}, {"clear", entry.clear},
          {"value", estimate.value}, {"low", estimate.low},  {"high", estimate.high}};
}

Json measures_of(const Run& run) {
  const std::string& variant = run.info().rules.at(run.variants().empty() ? 0 : 1);
  std::vector<std::string> names(kMetrics.begin(), kMetrics.end());
  for (const std::string& counter : run.counters()) names.push_back(counter);
  Json measures = Json::array();
  for (const std::string& name : names) {
    if (!run.level(variant, name).known()) continue;
    const Metric metric = run.metric(name);
    measures.push_back({{"name", name},
                        {"label", metric.heading()},
                        {"meaning", metric.meaning},
                        {"baseline", json_of(run.level(run.baseline(), name), metric.unit)},
                        {"variant", json_of(run.level(variant, name), metric.unit)},
                        {"difference", json_of(run.difference(variant, name), metric.unit.of_difference())}});
  }
  return measures;
}

Json json_of(const std::vector<Fact>& facts) {
  Json list = Json::array();
  for (const auto& [name, value] : facts) list.push_back({{"name", name}, {"value", value}});
  return list;
}

}  // namespace

std::string glance_json(const Results& results) {
  const Run run(results);
  Document document = compose(run);
  Json findings = Json::array();
  for (const auto& [claim, evidence] : document.findings.leading)
    findings.push_back({{"claim", claim}, {"evidence", evidence}});

  Json figures = Json::array();
  document.verdict = {};
  for (Section& section : document.sections) {
    std::erase_if(section.figures, [](const Figure& figure) {
      return !figure.chart || std::ranges::count(kCharts, figure.id) == 0;
    });
    for (const Figure& figure : section.figures)
      figures.push_back({{"id", figure.id}, {"title", figure.title}, {"caption", figure.caption}});
  }

  Json glance = Json::parse(charts_json(run.info().rules, document));
  glance.update({{"title", document.title},
                 {"trials", run.info().trials},
                 {"warnings", run.info().warnings},
                 {"played", json_of(document.played)},
                 {"worthReading", json_of(run.info().worth_reading)},
                 {"findings", findings},
                 {"measures", measures_of(run)},
                 {"figures", figures}});
  return glance.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace respite::reports
