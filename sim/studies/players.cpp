// Would players get round it?
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "sim/harness/tables.hpp"
#include "sim/input/text.hpp"
#include "sim/studies/search.hpp"
#include "sim/studies/search_space.hpp"

namespace respite::studies {
namespace {

using harness::Contrast;
using reports::Table;

constexpr double kShareOfComparison = 0.1;
constexpr std::array<std::string_view, 4> kGameMastersTactics{
    "tactics.monster_targets", "tactics.strike_fallen", "tactics.defeat", "tactics.morale"};

/// The user's, after each choice of the players' that can matter here. A preset goes before what changes it.
std::vector<SearchSetting> settings_of(const Subject& subject, const Search& search) {
  std::vector<SearchSetting> own;
  for (const std::string& text : search.settings) {
    if (own.size() > kMaxSettings) break;
    const Axis& axis = own.emplace_back(setting_of(text, subject)).axis;
    for (const std::size_t end : {std::size_t{0}, axis.values.size() - 1}) {
      if (subject.edited(axis.edits(end)).documents().rule_sets != subject.documents().rule_sets)
        throw input::BadInput(input::Place("--vary " + axis.key),
                              "players do not choose the rules; use --set");
    }
  }
  std::vector<SearchSetting> settings;
  for (const scenario::Dial& dial : subject.compiled().dials) {
    const auto is_it = [&](const SearchSetting& setting) {
      return input::same_name(setting.axis.key, dial.path);
    };
    if (dial.kind != scenario::DialKind::tactic || std::ranges::count(kGameMastersTactics, dial.path) > 0 ||
        std::ranges::any_of(own, is_it))
      continue;
    Axis axis{dial.path, {input::Node()}};
    for (const auto& [value, label] : dial.alternatives) axis.values.push_back(value);
    const Knob knob{axis.values.size(), false, 0};
    settings.push_back({std::move(axis), knob, dial.value});
  }
  settings.insert(settings.end(), own.begin(), own.end());
  return settings;
}

// To stay at home is the safest play of all, so it must still get about as far.
std::vector<std::string> usual_goals(const Subject& subject) {
  return {fmt::format("{} at most 2% below as written",
                      subject.plans().front().has_fights ? "progress" : "completed"),
          "least lost"};
}

/// The design holds each rule set as written, and then each at its best.
class Comparison {
 public:
  Comparison(std::vector<scenario::Plan> plans, std::uint64_t seed)
      : count_(plans.size() / 2), experiment_(design(std::move(plans), seed)) {}

  bool play(std::uint64_t trials, Workers& workers) { return experiment_.play(trials, workers); }

  [[nodiscard]] Table table(bool of_differences) const {
    std::vector<std::string> columns{"rules", "play", "metric", "estimate", "low", "high", "trials"};
    if (of_differences) columns.insert(columns.begin() + 1, "baseline");
    Table table(columns);
    for (std::size_t rules = of_differences ? 1 : 0; rules < count_; ++rules) {
      for (const Way& way : kWays) {
        std::vector<reports::Cell> keys{experiment_.plans()[rules].rules, way.name, {}};
        if (of_differences) keys.insert(keys.begin() + 1, experiment_.plans()[0].rules);
        for (const Metric& metric : experiment_.metrics()) {
          keys.back() = metric.name;
          if (const auto estimate = experiment_.estimate(metric, contrast(rules, way, of_differences)))
            table.add(harness::row_of(keys, estimate, {experiment_.trials()}));
        }
      }
    }
    return table;
  }

 private:
  struct Way {
    std::string_view name;
    double written;
    double best;
  };
  static constexpr std::array<Way, 3> kWays{{{"as written", 1, 0}, {"best", 0, 1}, {"change", -1, 1}}};

  [[nodiscard]] Contrast contrast(std::size_t rules, const Way& way, bool less_baseline) const {
    Contrast contrast{{rules, way.written}, {count_ + rules, way.best}};
    if (less_baseline) contrast.insert(contrast.end(), {{0, -way.written}, {count_, -way.best}});
    return contrast;
  }

  [[nodiscard]] harness::Design design(std::vector<scenario::Plan> plans, std::uint64_t seed) const {
    harness::Design design{.plans = std::move(plans), .seed = seed};
    for (std::size_t rules = 0; rules < count_; ++rules)
      design.contrasts.push_back(contrast(rules, kWays.back(), true));
    return design;
  }

  std::size_t count_;
  harness::Experiment experiment_;
};

}  // namespace

Findings find_play(const Subject& subject, const Search& search, std::uint64_t trials, Workers& workers) {
  const std::vector<SearchSetting> settings = settings_of(subject, search);
  const std::vector<std::string> goals = search.goals.empty() ? usual_goals(subject) : search.goals;
  const std::size_t count = subject.plans().size();
  Findings findings{.trials = trials};
  std::vector<scenario::Plan> plans = subject.plans();
  Table chosen{"rules", "setting", "written", "value"};
  for (std::size_t rules = 0; rules < count; ++rules) {
    SearchSpace space(subject, rules, settings, goals);
    const auto optimum = space.search(trials, (1 - kShareOfComparison) / static_cast<double>(count), workers);
    if (!optimum) return {.interrupted = true};
    const auto checked = space.check({optimum->best}, {plans[rules].rules}, trials, workers);
    if (!checked) return {.interrupted = true};
    findings.tables.try_emplace("players_goals", checked->columns()).first->second.append(*checked);
    space.note(findings);
    plans.push_back(subject.edited(space.edits(optimum->best)).plans()[rules]);
    for (std::size_t i = 0; i < settings.size(); ++i)
      chosen.add(
          {plans[rules].rules, settings[i].axis.key, settings[i].written, space.label(optimum->best, i)});
  }

  Comparison comparison(std::move(plans), subject.seed());
  workers.progress().begin_step(kShareOfComparison, trials);
  if (!comparison.play(trials, workers)) return {.interrupted = true};
  findings.tables["players"] = comparison.table(false);
  findings.tables["players_differences"] = comparison.table(true);
  findings.tables["players_settings"] = std::move(chosen);
  return findings;
}

}  // namespace respite::studies
