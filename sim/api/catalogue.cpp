#include "sim/api/catalogue.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>

#include "engine/core/vocabulary.hpp"
#include "reports/terminal_text.hpp"
#include "sim/content/bestiary.hpp"
#include "sim/content/characters/catalogue.hpp"
#include "sim/content/characters/grants.hpp"
#include "sim/content/editions.hpp"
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

using content::GrantKind;
using input::builtin_names;
using Rows = std::vector<std::vector<std::string>>;

struct CatalogueKind {
  std::string_view name;
  std::vector<std::string> (*names)(Edition edition);
  std::string (*list)(Edition edition);
  /// `name` is one of `names` or, if the kind `takes_files`, a path.
  std::string (*show)(const std::string& name, const ShowRequest& how);
  bool takes_files = false;
  /// Whether `show` also takes this, which is not among `names`: "wood elf", "paladin 3 / warlock 2".
  bool (*takes)(const std::string& name, Edition edition) = nullptr;
};

content::Handbook handbook(Edition edition) {
  return {.glossary = {.ailments = builtin_names("ailments"), .edition = edition}, .table = edition};
}
const content::Bestiary& bestiary(Edition edition) {
  return content::Bestiary::with(builtin_names("ailments"), edition);
}

std::string list_summaries(std::string_view folder) {
  Rows rows;
  for (const std::string& name : builtin_names(folder))
    rows.push_back({name, rules::summary_of(folder, name)});
  return reports::aligned(rows);
}

std::string list_scenarios(Edition /*edition*/) {
  Rows rows;
  for (const auto& [name, summary] : scenario::builtin_scenarios()) rows.push_back({name, summary});
  return reports::aligned(rows);
}

// The outline is in comments, so that the whole can be saved and run.
std::string show_scenario(const std::string& name, const ShowRequest& /*how*/) {
  const scenario::Documents documents = scenario::load(std::string_view(name));
  std::string text;
  for (const std::string& line : scenario::outline(scenario::Compiler().compile(documents).plans.front())) {
    text += fmt::format("# {}\n", reports::terminal_safe(line));
  }
  const input::BuiltinFile* const builtin = input::find_builtin("scenarios", name);
  return text + "\n" + (builtin != nullptr ? std::string(builtin->text) : input::to_toml(documents.scenario));
}

std::string show_monster(const std::string& name, const ShowRequest& how) {
  const content::Monster& monster = *bestiary(how.edition).find(name);
  return content::show(*monster.profile, monster.left_out, builtin_names("ailments"));
}

std::vector<std::string> metric_names(Edition /*edition*/) {
  std::vector<std::string> names;
  for (const harness::Metric& metric : harness::builtin_metrics()) names.push_back(metric.name);
  return names;
}

std::string list_metrics(Edition /*edition*/) {
  Rows rows;
  for (const harness::Metric& metric : harness::builtin_metrics()) {
    rows.push_back({metric.name, metric.meaning});
  }
  return reports::aligned(rows);
}

std::string show_metric(const std::string& name, const ShowRequest& /*how*/) {
  const harness::Metric& metric = harness::find_metric(name);
  return reports::wrapped(fmt::format("{} ({}): {}.", metric.name, name_of(metric.unit), metric.meaning));
}

std::optional<int> levels_in(const std::string& name) {
  return content::level_by_classes(input::Node::table({{"class", name}}));
}

template <GrantKind kWhat>
constexpr CatalogueKind kGrants{
    .name = content::kGrantFolders[kWhat],
    .names = [](Edition edition) { return content::grant_names(kWhat, edition); },
    .list = [](Edition edition) { return content::list_grants(kWhat, edition); },
    .show =
        [](const std::string& name, const ShowRequest& how) {
          return content::show_grant(kWhat, name, how.level, handbook(how.edition));
        },
    .takes = [](const std::string& name,
                Edition edition) { return content::find_grant(kWhat, name, handbook(edition)).has_value(); }};

constexpr std::array kKinds{
    CatalogueKind{"rules", [](Edition) { return builtin_names("rules"); },
                  [](Edition) { return list_summaries("rules"); },
                  [](const std::string& name, const ShowRequest&) { return rules::show_rule_set(name); },
                  true},
    CatalogueKind{"scenarios", [](Edition) { return builtin_names("scenarios"); }, list_scenarios,
                  show_scenario, true},
    CatalogueKind{"settings", [](Edition) { return builtin_names("settings"); },
                  [](Edition) { return list_summaries("settings"); },
                  [](const std::string& name, const ShowRequest&) { return rules::show_setting(name); },
                  true},
    CatalogueKind{"ailments", [](Edition) { return builtin_names("ailments"); },
                  [](Edition) { return list_summaries("ailments"); },
                  [](const std::string& name, const ShowRequest&) { return rules::show_ailment(name); },
                  true},
    CatalogueKind{"classes", [](Edition) { return builtin_names("classes"); }, content::list_classes,
                  [](const std::string& name, const ShowRequest& how) {
                    return content::show_class(name, levels_in(name).value_or(how.level),
                                               handbook(how.edition));
                  },
                  false,
                  [](const std::string& name, Edition) {
                    const std::string first = input::fold(name.substr(0, name.find_first_of(" /")));
                    return levels_in(name) && input::find_builtin("classes", first) != nullptr;
                  }},
    kGrants<GrantKind::subclass>,
    kGrants<GrantKind::race>,
    kGrants<GrantKind::background>,
    kGrants<GrantKind::feat>,
    kGrants<GrantKind::item>,
    CatalogueKind{"spells", [](Edition edition) { return content::content_names("spells", edition); },
                  content::list_spells,
                  [](const std::string& name, const ShowRequest& how) {
                    return content::show_spell(name, handbook(how.edition));
                  }},
    CatalogueKind{"monsters", content::Bestiary::names,
                  [](Edition edition) { return content::list_monsters(bestiary(edition).all()); },
                  show_monster},
    CatalogueKind{"metrics", metric_names, list_metrics, show_metric},
};

const CatalogueKind& find_kind(std::string_view name) {
  if (input::same_name(name, "species")) name = "races";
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

std::string show_file(const std::string& path, const CatalogueKind* kind) {
  const input::FileLog within_limits;
  if (kind == nullptr) {
    const input::Node document = input::read_document(path);
    const bool is_scenario = document.has("stage") || document.has("party") || document.has("scenario");
    kind = &find_kind(is_scenario ? "scenarios" : "rules");
  }
  if (kind->takes_files) return kind->show(path, {});
  throw input::BadInput(fmt::format("only built-in {} can be shown; respite check reads a file", kind->name));
}

/// Of all that has the name in the edition asked for. Adds to `known` the names that were looked through.
std::vector<std::string> texts_for(const ShowRequest& how, const CatalogueKind* only,
                                   std::vector<std::string>& known) {
  std::vector<std::string> texts;
  std::vector<const CatalogueKind*> lenient;
  for (const CatalogueKind& kind : kKinds) {
    if (only != nullptr && only != &kind) continue;
    const std::vector<std::string> names = kind.names(how.edition);
    const std::string spelt =
        kind.name == "monsters" ? content::Bestiary::usual_name(how.name, how.edition) : how.name;
    if (const auto found = input::find_name(spelt, names)) texts.push_back(kind.show(names[*found], how));
    known.insert(known.end(), names.begin(), names.end());
    if (kind.takes != nullptr) lenient.push_back(&kind);
  }
  for (const CatalogueKind* const kind : lenient) {
    if (texts.empty() && kind->takes(how.name, how.edition)) texts.push_back(kind->show(how.name, how));
  }
  return texts;
}

}  // namespace

std::vector<std::string> kind_names() {
  std::vector<std::string> names;
  names.reserve(kKinds.size());
  for (const CatalogueKind& kind : kKinds) names.emplace_back(kind.name);
  return names;
}

std::vector<std::string> names_of_kind(std::string_view kind, Edition edition) {
  return find_kind(kind).names(edition);
}

Edition edition_named(std::string_view year) {
  input::Node node(year);
  node.set_place(input::Place("--edition"));
  input::Problems problems;
  Edition edition{};
  input::read(node, edition, problems, {}, content::EditionForm{});
  problems.throw_if_any();
  return edition;
}

std::string list(std::string_view kind, Edition edition) {
  const input::ReadingFrom source(input::no_files());
  return find_kind(kind).list(edition);
}

std::string show(const ShowRequest& request, const Host& host) {
  const input::ReadingFrom source(*host.files);
  const auto& [name, kind_name, level, edition] = request;
  if (level < 1 || level > kMaxLevel)
    throw input::BadInput(fmt::format("level: must be from 1 to {}", kMaxLevel));
  const CatalogueKind* const only = kind_name.empty() ? nullptr : &find_kind(kind_name);

  std::vector<std::string> known;
  std::vector<std::string> texts = texts_for(request, only, known);
  if (texts.empty()) {
    const Edition other = edition == Edition::of_2014 ? Edition::of_2024 : Edition::of_2014;
    texts = texts_for({name, kind_name, level, other}, only, known);
    if (!texts.empty()) texts.insert(texts.begin(), fmt::format("Only in the {} edition.\n", year_of(other)));
  }
  if (!texts.empty()) return fmt::to_string(fmt::join(texts, "\n"));
  if (!std::filesystem::path(name).has_extension()) refuse(name, known);
  return show_file(name, only);
}

std::string_view starter(FileKind kind) { return input::find_builtin("starters", name_of(kind))->text; }

std::string json_schema(FileKind kind) {
  return input::to_json(input::with_shared_definitions(
      kind == FileKind::rules ? rules::rule_set_schema() : scenario::scenario_schema()));
}

}  // namespace respite::api
