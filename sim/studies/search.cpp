#include "sim/studies/search.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/studies/rule_file.hpp"
#include "sim/studies/search_space.hpp"

namespace respite::studies {
namespace {

using reports::Table;

constexpr double kShareOfCheck = 0.25;

/// The choices that are checked, and what each is called.
struct Options {
  std::vector<std::string> names;
  std::vector<Choice> choices;
};

Options options_of(const SearchSpace& space, const Optimum& optimum) {
  Options options{{"found", "as written"}, {optimum.best, {}}};
  for (std::size_t goal = 0; goal < optimum.without.size() && optimum.without.size() > 1; ++goal) {
    const Choice& choice = optimum.without[goal];
    const bool is_wish_for_little = space.goals()[goal].objective.kind == Objective::Kind::least_change;
    if (is_wish_for_little || choice == optimum.best || space.edits(choice).empty()) continue;
    options.names.push_back(fmt::format("without goal {}", goal + 1));
    options.choices.push_back(choice);
  }
  return options;
}

Table settings_table(const Subject& subject, const SearchSpace& space, const Options& options) {
  Table table{"option", "setting", "value", "in_file"};
  for (std::size_t option = 0; option < options.choices.size(); ++option) {
    for (std::size_t i = 0; i < space.settings().size(); ++i) {
      const Axis& axis = space.settings()[i].axis;
      const auto leaves_scenario = [&](std::size_t value) {
        return edited(subject.documents(), axis.edits(value)).scenario == subject.documents().scenario;
      };
      table.add({options.names[option], axis.key, space.label(options.choices[option], i),
                 leaves_scenario(0) && leaves_scenario(1)});
    }
  }
  return table;
}

}  // namespace

Findings find_rule(const Subject& subject, const Search& search, std::uint64_t trials, Workers& workers) {
  if (search.settings.empty())
    throw input::BadInput(
        "--goal needs something to vary, as in --vary revised.dying.scar_per_failure=0..10");
  std::vector<SearchSetting> settings;
  for (const std::string& text : search.settings) {
    if (settings.size() <= kMaxSettings) settings.push_back(setting_of(text, subject));
  }
  SearchSpace space(subject, subject.plans().size() - 1, std::move(settings), search.goals);
  Findings findings{.trials = trials};
  for (std::size_t i = 0; i < space.settings().size(); ++i) {
    if (space.acts(i)) continue;
    findings.warnings.push_back(fmt::format("{} changes nothing under {} in this scenario",
                                            space.settings()[i].axis.key, subject.plans().back().rules));
  }
  if (findings.warnings.size() == space.settings().size()) throw input::BadInput(findings.warnings.front());

  const std::optional<Optimum> optimum = space.search(trials, 1 - kShareOfCheck, workers);
  if (!optimum) return {.interrupted = true};
  const Options options = options_of(space, *optimum);
  workers.progress().begin_step(kShareOfCheck, trials);
  std::optional<Table> checked = space.check(options.choices, options.names, trials, workers);
  if (!checked) return {.interrupted = true};

  space.note(findings);
  findings.tables["search"] = *std::move(checked);
  findings.tables["search_settings"] = settings_table(subject, space, options);
  findings.texts[std::string(kTunedFile)] =
      rule_file(edited(subject.documents(), space.edits(optimum->best)).rule_sets.back());
  return findings;
}

}  // namespace respite::studies
