#include "sim/api/catalogue.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "engine/core/vocabulary.hpp"
#include "reports/terminal_text.hpp"
#include "sim/content/bestiary.hpp"
#include "sim/content/characters/catalogue.hpp"
#include "sim/content/show.hpp"
#include "sim/harness/metrics.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/file_log.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/schema.hpp"
#include "sim/input/text.hpp"
#include "sim/rules/rule_set.hpp"
#include "sim/rules/show.hpp"
#include "sim/scenario/compiler.hpp"

namespace respite::api {
namespace {

using input::builtin_names;
using Rows = std::vector<std::vector<std::string>>;

struct CatalogueKind {
  std::string_view name;
  std::vector<std::string> (*names)();
  std::string (*list)();
  /// `name` is one of `names` or, if the kind `takes_files`, a path.
  std::string (*show)(const std::string& name, int level);
  bool takes_files = false;
};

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
  for (const harness::Metric& metric : harness::builtin_metrics()) names.push_back(metric.name);
  return names;
}

std::string list_metrics() {
  Rows rows;
  for (const harness::Metric& metric : harness::builtin_metrics()) {
    rows.push_back({metric.name, metric.meaning});
  }
  return reports::aligned(rows);
}

std::string show_metric(const std::string& name, int /*level*/) {
  const harness::Metric& metric = harness::find_metric(name);
  return reports::wrapped(fmt::format("{} ({}): {}.", metric.name, name_of(metric.unit), metric.meaning));
}

constexpr std::array kKinds{
    CatalogueKind{"rules", [] { return builtin_names("rules"); }, [] { return list_summaries("rules"); },
                  [](const std::string& name, int) { return rules::show_rule_set(name); }, true},
    CatalogueKind{"scenarios", [] { return builtin_names("scenarios"); }, list_scenarios, show_scenario,
                  true},
    CatalogueKind{"settings", [] { return builtin_names("settings"); },
                  [] { return list_summaries("settings"); },
                  [](const std::string& name, int) { return rules::show_setting(name); }, true},
    CatalogueKind{"ailments", [] { return builtin_names("ailments"); },
                  [] { return list_summaries("ailments"); },
                  [](const std::string& name, int) { return rules::show_ailment(name); }, true},
    CatalogueKind{
        "classes", [] { return builtin_names("classes"); }, content::list_classes,
        [](const std::string& name, int level) { return content::show_class(name, level, handbook()); }},
    CatalogueKind{"races", [] { return builtin_names("races"); }, content::list_races,
                  [](const std::string& name, int) { return content::show_race(name, handbook()); }},
    CatalogueKind{"spells", [] { return builtin_names("spells"); }, content::list_spells,
                  [](const std::string& name, int) { return content::show_spell(name, handbook()); }},
    CatalogueKind{"monsters", [] { return content::Bestiary::names(); },
                  [] { return content::list_monsters(bestiary().all()); }, show_monster},
    CatalogueKind{"metrics", metric_names, list_metrics, show_metric},
};

const CatalogueKind& find_kind(std::string_view name) {
  for (const CatalogueKind& kind : kKinds) {
    if (std::ranges::count(input::singulars(kind.name), input::canonical(name)) > 0) return kind;
  }
  throw input::BadInput(input::unknown("kind", name, kind_names()));
}

// A name that holds the typed words is likelier than one that is spelt nearly the same.
[[noreturn]] void refuse(const std::string& name, const std::vector<std::string>& known) {
  const auto as_words = [](const std::string& text) { return "-" + input::canonical(text) + "-"; };
  const auto longer = std::ranges::find_if(known, [&](const std::string& candidate) {
    return as_words(candidate).find(as_words(name)) != std::string::npos;
  });
  input::Problem problem = input::unknown("name", name, known);
  if (longer != known.end()) problem.suggestion = *longer;
  throw input::BadInput(problem);
}

std::string show_file(const std::string& path, const CatalogueKind* kind, int level) {
  const input::FileLog within_limits;
  if (kind == nullptr) {
    const input::Node document = input::read_document(path);
    const bool is_scenario = document.has("stage") || document.has("party") || document.has("scenario");
    kind = &find_kind(is_scenario ? "scenarios" : "rules");
  }
  if (kind->takes_files) return kind->show(path, level);
  throw input::BadInput(fmt::format("only built-in {} can be shown; respite check reads a file", kind->name));
}

}  // namespace

std::vector<std::string> kind_names() {
  std::vector<std::string> names;
  names.reserve(kKinds.size());
  for (const CatalogueKind& kind : kKinds) names.emplace_back(kind.name);
  return names;
}

std::vector<std::string> names_of_kind(std::string_view kind) { return find_kind(kind).names(); }

std::string list(std::string_view kind) {
  const input::ReadingFrom source(input::no_files());
  return find_kind(kind).list();
}

std::string show(const ShowRequest& request, const Host& host) {
  const input::ReadingFrom source(*host.files);
  const auto& [name, kind_name, level] = request;
  if (level < 1 || level > kMaxLevel)
    throw input::BadInput(fmt::format("level: must be from 1 to {}", kMaxLevel));
  const CatalogueKind* const only = kind_name.empty() ? nullptr : &find_kind(kind_name);

  std::vector<std::string> texts;
  std::vector<std::string> known;
  for (const CatalogueKind& kind : kKinds) {
    if (only != nullptr && only != &kind) continue;
    const std::vector<std::string> names = kind.names();
    const std::string spelt = kind.name == "monsters" ? content::Bestiary::usual_name(name) : name;
    if (const auto found = input::find_name(spelt, names)) texts.push_back(kind.show(names[*found], level));
    known.insert(known.end(), names.begin(), names.end());
  }
  if (!texts.empty()) return fmt::to_string(fmt::join(texts, "\n"));
  if (!std::filesystem::path(name).has_extension()) refuse(name, known);
  return show_file(name, only, level);
}

std::string_view starter(FileKind kind) { return input::find_builtin("starters", name_of(kind))->text; }

std::string json_schema(FileKind kind) {
  return input::to_json(input::with_shared_definitions(
      kind == FileKind::rules ? rules::rule_set_schema() : scenario::scenario_schema()));
}

}  // namespace respite::api
