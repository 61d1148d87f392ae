#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "reports/content/comparison.hpp"
#include "reports/content/prose.hpp"
#include "reports/content/verdict.hpp"

namespace respite::reports {
namespace {

using Words = std::vector<std::string>;

/// How one metric is spoken of.
struct Topic {
  std::string_view metric;
  std::string_view level;      ///< A clause about the figure {}.
  std::string_view noun = {};  ///< "no clear difference in ..."
  std::string_view more = {};
  std::string_view fewer = {};
};

constexpr Topic kHarm[] = {{"deaths_per_100_fights", "there are {} deaths in 100 fights"},
                           {"death_rate", "{} of characters end up dead"},
                           {"lost", "{} end up dead or maimed"}};
// Caution lowers deaths only by spending these, so they are always told beside the verdict.
constexpr Topic kPace[] = {{"progress", "the party wins {} of the fights ahead of it", "progress",
                            "the party gets further", "the party gets less far"},
                           {"downtime_days", "survivors need {} to be whole again", "downtime",
                            "recovery takes longer", "recovery is quicker"}};
constexpr Topic kEnding[] = {{"completed", "{} of expeditions are completed", "expeditions completed",
                              "more expeditions are completed", "fewer expeditions are completed"},
                             {"party_wipe", "the whole party dies in {} of expeditions", "party wipes",
                              "the party is wiped out more often", "the party is wiped out less often"}};

bool under_each(const Run& run, std::string_view metric, const std::function<bool(double)>& is_so) {
  return std::ranges::all_of(run.info().rules,
                             [&](const auto& rules) { return is_so(run.level(rules, metric).value); });
}

bool always(const Run& run, std::string_view metric, double value) {
  return under_each(run, metric, [value](double level) { return level == value; });
}

/// Not so for downtime, say, when nobody survived under one of the rule sets.
bool holds(const Run& run, std::string_view metric) {
  return under_each(run, metric, [](double level) { return Estimate{level}.known(); });
}

std::string figure_of(const Run& run, const std::string& rules, const Topic& topic) {
  const Wording wording = word(run.level(rules, topic.metric), run.metric(topic.metric).unit);
  return wording.number + wording.unit;
}

std::string about(const Topic& topic, const std::string& figure) {
  return fmt::format(fmt::runtime(topic.level), figure);
}

/// "3% of characters end up dead, against 2%". Of many variants, only the two furthest apart are named.
std::string comparison_of(const Run& run, const Topic& topic, bool first) {
  Words variants = run.variants();
  const std::string baseline = first ? " under " + run.baseline() : "";
  if (variants.size() == 1) {
    const Estimate difference = run.difference(variants.front(), topic.metric);
    const bool clear = difference.clear_sign() != 0;
    const auto [before, after] =
        side_by_side(run.level(run.baseline(), topic.metric), run.level(variants.front(), topic.metric),
                     run.metric(topic.metric).unit, clear);
    return fmt::format("{}, against {}{}{}", about(topic, after), before, baseline,
                       clear || before == after ? "" : " (which could be chance)");
  }
  std::string text = about(topic, figure_of(run, run.baseline(), topic)) + baseline;
  if (variants.empty()) return text;
  std::ranges::stable_sort(variants, {},
                           [&](const auto& rules) { return run.level(rules, topic.metric).value; });
  const auto named = [&](const std::string& rules) {
    return figure_of(run, rules, topic) + " under " + rules;
  };
  return fmt::format(
      fmt::runtime(variants.size() > 2 ? "{}; the others go from {} to {}" : "{}, against {} and {}"), text,
      named(variants.front()), named(variants.back()));
}

std::string evidence_on(const Run& run, std::span<const Topic> topics) {
  Words parts;
  for (const Topic& topic : topics) parts.push_back(comparison_of(run, topic, parts.empty()));
  return capitalised(fmt::format("{}.", fmt::join(parts, "; ")));
}

/// The variants of which the same is said: "a and b", or "7 rule sets".
struct Alike {
  std::string said;
  Words rules;

  std::string who() const {
    return rules.size() <= kMostNamed ? listed(rules) : counted(rules.size(), "rule set");
  }
};

std::vector<Alike> grouped(const Run& run, const std::function<std::string(const std::string&)>& say) {
  std::vector<Alike> groups;
  for (const std::string& rules : run.variants()) {
    const std::string said = say(rules);
    const auto found = std::ranges::find(groups, said, &Alike::said);
    (found == groups.end() ? groups.emplace_back(Alike{said, {}}) : *found).rules.push_back(rules);
  }
  std::ranges::stable_partition(
      groups, [](const Alike& group) { return group.said.find("no clear") == std::string::npos; });
  return groups;
}

std::string verdict_claim(const Run& run) {
  Words parts;
  for (const Alike& group : grouped(run, [&](const std::string& rules) { return verdict_on(run, rules); })) {
    const std::string word = group.said == "mixed"                 ? "in part harsher and in part gentler"
                             : group.said == "no clear difference" ? "not clearly harsher or gentler"
                                                                   : group.said;
    parts.push_back(fmt::format("{} {} {}{}", group.who(), group.rules.size() == 1 ? "is" : "are", word,
                                parts.empty() ? " than " + run.baseline() : ""));
  }
  return fmt::format("{}, {}.", run.info().level.empty() ? "As played" : "At level " + run.info().level,
                     fmt::join(parts, "; "));
}

std::string changes_under(const Run& run, const std::string& rules, std::span<const Topic> topics) {
  Words changes;
  Words nouns;
  for (const Topic& topic : topics) {
    nouns.emplace_back(topic.noun);
    if (const int sign = run.difference(rules, topic.metric).clear_sign(); sign != 0)
      changes.emplace_back(sign > 0 ? topic.more : topic.fewer);
  }
  return changes.empty() ? fmt::format("there is no clear difference in {}", fmt::join(nouns, " or "))
                         : listed(changes);
}

std::vector<Finding> findings_on(const Run& run, std::span<const Topic> all) {
  std::vector<Topic> topics(all.begin(), all.end());
  std::erase_if(topics, [&](const Topic& topic) {
    return !holds(run, topic.metric) || always(run, topic.metric, 0) ||
           (run.metric(topic.metric).unit.share && always(run, topic.metric, 1));
  });
  if (topics.empty()) return {};
  if (run.variants().size() > 1) topics.resize(1);  // Or the sentence would have no end.
  std::string evidence = evidence_on(run, topics);
  if (topics.back().metric == "downtime_days") evidence += " " + shares_alive(run);
  if (run.variants().empty()) return {{evidence}};
  Words claims;
  for (const Alike& group :
       grouped(run, [&](const auto& rules) { return changes_under(run, rules, topics); }))
    claims.push_back(fmt::format("Under {}, {}.", group.who(), group.said));
  return {{fmt::format("{}", fmt::join(claims, " ")), evidence}};
}

}  // namespace

std::string shares_alive(const Run& run) {
  const auto alive = [&](const std::string& rules) { return 1 - run.level(rules, "death_rate").value; };
  Words named = run.info().rules;
  const bool many = named.size() > kMostNamed;
  if (many) named = {std::ranges::min(named, {}, alive), std::ranges::max(named, {}, alive)};
  for (std::string& rules : named) rules = fmt::format("{} under {}", phrase(alive(rules), kShare), rules);
  return fmt::format("Alive at the end: {}{}.", many ? "between " : "", listed(named));
}

std::vector<Finding> saturation_findings(const Run& run) {
  constexpr double kNearlyNone = 0.01;
  constexpr double kNearlyAll = 0.95;
  if (run.variants().empty() || !holds(run, "death_rate")) return {};
  if (under_each(run, "lost", [](double lost) { return lost < kNearlyNone; })) {
    return {{"This scenario is too easy to test a rule: nearly nobody is lost under any.",
             "Add fights or days, or make the fights harder."}};
  }
  const bool deadly = under_each(run, "death_rate", [](double dead) { return dead > kNearlyAll; });
  if (!deadly && !under_each(run, "progress", [](double won) { return won < 1 - kNearlyAll; })) return {};
  return {{fmt::format("This scenario is too hard to test a rule: under each, {}.",
                       deadly ? "nearly everyone dies" : "the party gets almost nowhere"),
           "Take out fights or days, raise the level, or make the fights easier."}};
}

std::vector<Finding> verdict_findings(const Run& run) {
  std::vector<Topic> topics(std::begin(kHarm), std::end(kHarm));
  std::erase_if(topics, [&](const Topic& topic) { return !holds(run, topic.metric); });
  if (!holds(run, "death_rate")) return {};
  const bool differ = std::ranges::any_of(
      run.variants(), [&](const auto& rules) { return verdict_on(run, rules) != "no clear difference"; });
  if (const bool none = always(run, "lost", 0); !differ && (none || always(run, "death_rate", 1))) {
    return {{fmt::format("{} in {}.", none ? "Nobody ended up dead or maimed" : "Every character died",
                         counted(run.info().trials, "trial")),
             fmt::format("The share who end up dead is {}.",
                         phrase(run.level(run.baseline(), "death_rate"), kShare))}};
  }
  if (run.variants().empty()) return {{evidence_on(run, topics)}};
  if (run.variants().size() > 1) topics = {kHarm[1]};  // The table beside it has the rest.
  return {{verdict_claim(run), evidence_on(run, topics)}};
}

std::vector<Finding> pace_findings(const Run& run) { return findings_on(run, kPace); }

std::vector<Finding> ending_findings(const Run& run) { return findings_on(run, kEnding); }

std::vector<Finding> stalemate_findings(const Run& run) {
  constexpr double kCommon = 0.01;
  Words figures;
  for (const std::string& rules : run.info().rules) {
    if (const Estimate share = run.level(rules, "stalemate_rate"); share.value >= kCommon)
      figures.push_back(fmt::format("{} under {}", phrase(share, kShare), rules));
  }
  if (figures.empty()) return {};
  figures.resize(std::min(figures.size(), kMostNamed));
  return {
      {"Some fights are stalemates, which neither side can win.",
       fmt::format("They are {} of fights. Check that the two sides can hurt each other.", listed(figures))}};
}

std::vector<Finding> exposure_findings(const Run& run) {
  Words changed;
  const Words variants = run.table("without_exposure").distinct("rules");
  for (const std::string& rules : variants) {
    const std::string verdict =
        verdict_on([&](std::string_view metric) { return run.look_up("without_exposure", rules, metric); });
    if (verdict != verdict_on(run, rules)) changed.push_back(fmt::format("“{}” for {}", verdict, rules));
  }
  if (variants.empty()) return {};
  if (changed.empty()) return {{"The verdict is the same without the risk of disease that we assumed."}};
  return {
      {"The verdict depends on the risk of disease that we assumed.",
       fmt::format("The rules give no figures for it. With no such risk, it would be {}.", listed(changed))}};
}

}  // namespace respite::reports
