#include "reports/content/opening.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string_view>
#include <utility>

#include "reports/content/prose.hpp"
#include "reports/content/studies.hpp"
#include "reports/content/verdict.hpp"

namespace respite::reports {
namespace {

/// Those with a clear share of the difference first, and then dying before resting.
std::vector<RuleChange> changes_under(const Run& run, const std::string& rules) {
  std::vector<RuleChange> changes = run.info().changes;
  std::erase_if(changes, [&](const RuleChange& change) { return change.rules != rules; });
  std::ranges::stable_sort(changes, std::greater(), [&](const RuleChange& change) {
    double share = 0;
    for (const std::string& metric : run.study_metrics()) {
      const auto row = run.table("explain").find({{"metric", metric}, {"clause", change.clause}});
      if (row && rules == run.variants().front() && estimate_in(*row).clear_sign() != 0)
        share = std::max(share, std::abs(row->number("estimate")));
    }
    return std::pair(share, change.group == "dying");
  });
  return changes;
}

}  // namespace

std::vector<Fact> what_was_played(const Run& run) {
  std::vector<Fact> facts = run.info().played;
  if (!run.table("classes").empty()) facts.push_back({"Varied", "the class of the last member"});
  const Table& sweep = run.table("sweep");
  if (facts.empty() || sweep.empty() || !run.table("summary").empty()) return facts;
  // A sweep alone never played the scenario as it is written.
  std::vector<std::string> varied;
  for (const std::string& key : sweep.columns()) {
    if (key == "rules") break;
    const auto values = sweep.distinct(key);
    varied.push_back(
        fmt::format("{} ({})", key,
                    values.size() > kMostNamed ? values.front() + " to " + values.back() : listed(values)));
    std::erase_if(facts,
                  [&](const Fact& fact) { return fact.name == label_of(key == "quality" ? "nights" : key); });
  }
  facts.push_back({"Varied", listed(varied)});
  return facts;
}

std::vector<RuleInWords> rules_in_words(const Run& run, std::size_t room) {
  std::vector<RuleInWords> all;
  for (const std::string& rules : run.variants()) {
    RuleInWords rule{fmt::format("How {} differs from {}", rules, run.baseline())};
    std::size_t letters = 0;
    for (const RuleChange& change : changes_under(run, rules)) {
      letters += change.text.size();
      (letters <= room / run.variants().size() ? rule.changes : rule.further).push_back(change.text);
    }
    if (letters > 0) all.push_back(std::move(rule));
  }
  return all;
}

Section rule_section(const Run& run) {
  Section section{"rule", "The rule, clause by clause"};
  for (const std::string& rules : run.variants()) {
    Grid grid{.header = {"Clause", rules, run.baseline()}, .labels = 3};
    for (const RuleChange& change : changes_under(run, rules))
      grid.rows.push_back({{clause_label(change.clause)}, {change.text}, {change.was}});
    section.add({.id = fmt::format("rule-{}", section.figures.size() + 1),
                 .title = fmt::format("{} beside {}", rules, run.baseline()),
                 .grid = std::move(grid),
                 .wide = true,
                 .folded = true});
  }
  return section;
}

Fact next_step(const Run& run) {
  constexpr std::string_view kReplay = "respite replay";
  const RunInfo& info = run.info();
  if (run.variants().empty() || run.table("summary").empty() || !info.replay_command.starts_with(kReplay))
    return {};
  const bool tiers = info.any_level && !has_tiers(run);
  const bool why = run.table("explain").empty();
  if (!tiers && !why) return {};
  return {tiers && why ? "For every tier, and for why"
          : tiers      ? "For every tier"
                       : "For why",
          (tiers ? "respite balance" : "respite explain") + info.replay_command.substr(kReplay.size())};
}

}  // namespace respite::reports
