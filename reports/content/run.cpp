#include "reports/content/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "reports/content/prose.hpp"

namespace respite::reports {
namespace {

using Json = nlohmann::json;

constexpr int kFormat = 1;

std::string text_at(const Json& object, const char* key) {
  const Json& value = object.at(key);
  if (value.is_structured()) throw BadResults(fmt::format("run.json: \"{}\" should be one value", key));
  return value.is_string() ? value.get<std::string>() : value.dump();
}

/// A list that may be left out.
const Json::array_t& list_at(const Json& object, const char* key) {
  static const Json::array_t kNone;
  return object.contains(key) ? object.at(key).get_ref<const Json::array_t&>() : kNone;
}

Unit unit_named(const std::string& name) {
  if (name == "share") return kShare;
  if (name == "days" || name == "gp") return {.suffix = " " + name};
  return {};
}

void read_description(const Json& json, RunInfo& info) {
  if (json.contains("played")) {
    const Json& played = json.at("played");
    for (const char* key : {"party", "level", "days", "fights", "nights"})
      info.played.push_back({label_of(key), text_at(played, key)});
    info.level = text_at(played, "level");
    info.any_level = played.value("any_level", false);
  }
  for (const Json& change : list_at(json, "changes")) {
    info.changes.push_back({text_at(change, "rules"), text_at(change, "clause"), text_at(change, "group"),
                            text_at(change, "text"), text_at(change, "was")});
  }
}

RunInfo read_info(const Json& json) {
  if (json.at("format") != kFormat) {
    throw BadResults(fmt::format("run.json is in format {}; this version reads format {}",
                                 json.at("format").dump(), kFormat));
  }
  RunInfo info{.title = text_at(json, "title"),
               .version = text_at(json, "version"),
               .command = text_at(json, "command"),
               .replay_command = json.value("replay_command", "respite replay"),
               .fight = json.value("fight", ""),
               .seed = text_at(json, "seed"),
               .trials = json.at("trials").get<std::uint64_t>(),
               .interrupted = json.value("interrupted", false),
               .short_of_precision = !json.value("/precision/reached"_json_pointer, true),
               .rules = json.at("rules").get<std::vector<std::string>>(),
               .headline_metric = json.value("metric", "death_rate")};
  if (info.rules.empty()) throw BadResults("run.json names no rule set");
  for (const Json& metric : list_at(json, "metrics")) {
    info.metrics.push_back({text_at(metric, "name"), text_at(metric, "label"), text_at(metric, "meaning"),
                            unit_named(text_at(metric, "unit")), metric.contains("counter")});
  }
  for (const Json& fact : list_at(json, "assumptions")) {
    info.assumptions.push_back({text_at(fact, "name"), text_at(fact, "value")});
  }
  for (const Json& reading : list_at(json, "readings")) {
    info.readings.push_back({text_at(reading, "rules"), text_at(reading, "name"), text_at(reading, "value")});
    if (std::ranges::count(info.rules, info.readings.back().rules) == 0)
      throw BadResults(fmt::format("run.json has a reading for \"{}\", which is none of its rule sets",
                                   info.readings.back().rules));
  }
  for (const Json& gap : list_at(json, "not_simulated")) info.not_simulated.push_back(gap.get<std::string>());
  for (const Json& warning : list_at(json, "warnings")) info.warnings.push_back(warning.get<std::string>());
  for (const Json& trial : list_at(json, "worth_reading")) {
    info.worth_reading.push_back({text_at(trial, "kind"), text_at(trial, "trial")});
  }
  read_description(json, info);
  return info;
}

}  // namespace

std::string Metric::noun() const {
  if (name == "death_rate") return "deaths";
  return name == "lost" ? "characters lost" : "“" + label + "”";
}

std::string Metric::changed(int sign) const {
  if (name == "death_rate" || name == "lost") return (sign > 0 ? "more " : "fewer ") + noun();
  return (sign > 0 ? "a higher " : "a lower ") + noun();
}

Run::Run(const Results& results) : results_(&results) {
  try {
    info_ = read_info(Json::parse(results.run_json));
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();  // "[json.exception.kind.101] cause"
    throw BadResults(fmt::format("run.json: {}", message.substr(message.find(' ') + 1)));
  }
  info_.warnings.insert(info_.warnings.begin(), results.warnings.begin(), results.warnings.end());
}

int Run::studies() const {
  return static_cast<int>(std::ranges::count_if(
      std::array{"sweep", "explain", "sensitivity", "tune", "search", "players", "classes", "two_runs"},
      [this](const char* name) { return !table(name).empty(); }));
}

Metric Run::metric(std::string_view name) const {
  const auto found = std::ranges::find(info_.metrics, name, &Metric::name);
  if (found != info_.metrics.end()) return *found;
  return {.name = std::string(name), .label = label_of(std::string(name))};
}

std::vector<std::string> Run::counters() const {
  std::vector<std::string> names;
  for (const Metric& metric : info_.metrics) {
    if (metric.is_counter) names.push_back(metric.name);
  }
  return names;
}

std::vector<std::string> Run::study_metrics() const {
  if (info_.headline_metric == "death_rate") return {"death_rate", "lost"};
  return {info_.headline_metric};
}

Estimate Run::look_up(std::string_view name, std::string_view rules, std::string_view metric) const {
  const auto row = table(name).find({{"rules", rules}, {"metric", metric}});
  return row ? estimate_in(*row) : Estimate{};
}

}  // namespace respite::reports
