#include "sim/cli/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "reports/terminal_text.hpp"
#include "sim/content/bestiary.hpp"
#include "sim/content/characters/catalogue.hpp"
#include "sim/content/show.hpp"
#include "sim/harness/metrics.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/show.hpp"
#include "sim/scenario/compiler.hpp"

namespace respite::cli {
namespace {

using input::builtin_names;
using Rows = std::vector<std::vector<std::string>>;

content::Handbook handbook() { return {.glossary = {.ailments = builtin_names("ailments")}}; }
const content::Bestiary& bestiary() { return content::Bestiary::with(builtin_names("ailments")); }

std::string list_summaries(std::string_view folder) {
  Rows rows;
  for (const std::string& name : builtin_names(folder))
    rows.push_back({name, rules::summary_of(folder, name)});
  return reports::aligned(rows);
}

std::string list_scenarios() {
  Rows rows;
  for (const auto& [name, summary] : scenario::builtin_scenarios()) rows.push_back({name, summary});
  return reports::aligned(rows);
}

// The outline is in comments, so that the whole can be saved and run.
std::string show_scenario(const std::string& name, int /*level*/) {
  const scenario::Documents documents = scenario::load(std::string_view(name));
  std::string text;
  for (const std::string& line : scenario::outline(scenario::Compiler().compile(documents).plans.front())) {
    text += fmt::format("# {}\n", reports::terminal_safe(line));
  }
  const input::BuiltinFile* const builtin = input::find_builtin("scenarios", name);
  return text + "\n" + (builtin != nullptr ? std::string(builtin->text) : input::to_toml(documents.scenario));
}

std::string show_monster(const std::string& name, int /*level*/) {
  const content::Monster& monster = *bestiary().find(name);
  return content::show(*monster.profile, monster.left_out, builtin_names("ailments"));
}

std::vector<std::string> metric_names() {
  std::vector<std::string> names;
  for (const harness::Metric& metric : harness::metrics()) names.emplace_back(metric.name);
  return names;
}

std::string list_metrics() {
  Rows rows;
  for (const harness::Metric& metric : harness::metrics()) {
    rows.push_back({std::string(metric.name), std::string(metric.meaning)});
  }
  return reports::aligned(rows);
}

std::string show_metric(const std::string& name, int /*level*/) {
  const harness::Metric& metric = harness::find_metric(name);
  return reports::wrapped(fmt::format("{} ({}): {}.", metric.name, name_of(metric.unit), metric.meaning));
}

constexpr std::array kKinds{
    Kind{"rules", [] { return builtin_names("rules"); }, [] { return list_summaries("rules"); },
         [](const std::string& name, int) { return rules::show_rule_set(name); }, true},
    Kind{"scenarios", [] { return builtin_names("scenarios"); }, list_scenarios, show_scenario, true},
    Kind{"settings", [] { return builtin_names("settings"); }, [] { return list_summaries("settings"); },
         [](const std::string& name, int) { return rules::show_setting(name); }, true},
    Kind{"ailments", [] { return builtin_names("ailments"); }, [] { return list_summaries("ailments"); },
         [](const std::string& name, int) { return rules::show_ailment(name); }, true},
    Kind{"classes", [] { return builtin_names("classes"); }, content::list_classes,
         [](const std::string& name, int level) { return content::show_class(name, level, handbook()); }},
    Kind{"races", [] { return builtin_names("races"); }, content::list_races,
         [](const std::string& name, int) { return content::show_race(name, handbook()); }},
    Kind{"spells", [] { return builtin_names("spells"); }, content::list_spells,
         [](const std::string& name, int) { return content::show_spell(name, handbook()); }},
    Kind{"monsters", content::Bestiary::names, [] { return content::list_monsters(bestiary().all()); },
         show_monster},
    Kind{"metrics", metric_names, list_metrics, show_metric},
};

}  // namespace

std::span<const Kind> kinds() { return kKinds; }

std::vector<std::string> kind_names() {
  std::vector<std::string> names;
  names.reserve(kKinds.size());
  for (const Kind& kind : kKinds) names.emplace_back(kind.name);
  return names;
}

const Kind& find_kind(std::string_view name) {
  for (const Kind& kind : kKinds) {
    if (std::ranges::count(input::singulars(kind.name), input::canonical(name)) > 0) return kind;
  }
  throw input::BadInput(input::unknown("kind", name, kind_names()));
}

}  // namespace respite::cli
