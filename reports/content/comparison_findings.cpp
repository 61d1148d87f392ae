#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "reports/content/comparison.hpp"
#include "reports/content/prose.hpp"

namespace respite::reports {
namespace {

/// How one metric is spoken of. In the claims, {0} is the variant and {1} the baseline.
struct Topic {
  std::string_view metric;
  std::string_view noun;   ///< "No clear difference in ..."
  std::string_view level;  ///< A sentence about the figure {}.
  std::string_view more;
  std::string_view fewer;
};

constexpr Topic kDeaths{"death_rate", "deaths", "{} of characters end up dead",
                        "More characters die under {0} than under {1}",
                        "Fewer characters die under {0} than under {1}"};
constexpr Topic kLost{
    "lost", "characters lost", "Counting survivors left with under half their hit point maximum, {} are lost",
    "More are lost, dead or maimed, under {0}", "Fewer are lost, dead or maimed, under {0}"};
// Caution lowers the first of these only by spending the other two, so they are always told together.
constexpr Topic kVerdict[] = {
    {"deaths_per_100_fights", "deaths for each fight", "There are {} deaths for each 100 fights",
     "Fights are deadlier under {0}", "Fights are less deadly under {0}"},
    {"progress", "progress", "The party wins {} of the fights that lie ahead of it",
     "The party gets further under {0}", "The party gets less far under {0}"},
    {"downtime_days", "downtime", "Survivors who get whole again need {}", "Recovery takes longer under {0}",
     "Recovery is quicker under {0}"},
};
constexpr Topic kFurther[] = {
    {"party_wipe", "party wipes", "The whole party dies in {} of expeditions",
     "The party is wiped out more often under {0}", "The party is wiped out less often under {0}"},
    {"hp_left", "hit points left", "With the dead counted as 0, the party ends with {} of its hit points",
     "The party ends fresher under {0}", "The party ends more worn down under {0}"},
    {"completed", "expeditions completed", "{} of expeditions are completed",
     "More expeditions are completed under {0}", "Fewer expeditions are completed under {0}"},
};

bool always(const Run& run, std::string_view metric, double value) {
  return std::ranges::all_of(run.info().rules,
                             [&](const auto& rules) { return run.level(rules, metric).value == value; });
}

std::string level_sentence(const Run& run, const Topic& topic, const std::string& rules) {
  const std::string figure = phrase(run.level(rules, topic.metric), run.metric(topic.metric).unit);
  return fmt::format(fmt::runtime(topic.level), figure) + " under " + rules;
}

std::string claim(const Topic& topic, int sign, const std::string& variants, const std::string& baseline) {
  if (sign == 0)
    return fmt::format("No clear difference in {} between {} and {}.", topic.noun, variants, baseline);
  return fmt::format(fmt::runtime(sign > 0 ? topic.more : topic.fewer), variants, baseline) + ".";
}

Finding of_two(const Run& run, const Topic& topic) {
  const std::string& variant = run.info().rules[1];
  const Unit unit = run.metric(topic.metric).unit;
  const Estimate difference = run.difference(variant, topic.metric);
  return {claim(topic, difference.clear_sign(), variant, run.baseline()),
          fmt::format("{}, against {} under {}: a difference of {}.", level_sentence(run, topic, variant),
                      phrase(run.level(run.baseline(), topic.metric), unit), run.baseline(),
                      phrase(difference, unit.of_difference()))};
}

/// The variants whose difference has this clear sign, the largest first.
std::vector<std::string> variants_on_side(const Run& run, const Topic& topic, int sign) {
  auto side = run.variants();
  std::erase_if(side,
                [&](const auto& rules) { return run.difference(rules, topic.metric).clear_sign() != sign; });
  std::ranges::stable_sort(side, std::greater(), [&](const auto& rules) {
    return sign * run.difference(rules, topic.metric).value;
  });
  return side;
}

Finding of_many(const Run& run, const Topic& topic) {
  const Unit unit = run.metric(topic.metric).unit.of_difference();
  // A few variants are all named; of many, only the furthest on each side.
  const std::size_t most = run.variants().size() <= kMostNamed ? kMostNamed : 1;
  Finding finding{.evidence = level_sentence(run, topic, run.baseline()) + "."};
  for (const int sign : {1, -1, 0}) {
    const auto side = variants_on_side(run, topic, sign);
    if (side.empty()) continue;
    const bool all_named = side.size() <= most;
    const std::string who = all_named ? listed(side) : counted(side.size(), "rule set");
    if (finding.claim.empty()) finding.claim = claim(topic, sign, who, run.baseline());

    std::vector<std::string> figures;
    for (std::size_t i = 0; i < std::min(side.size(), most); ++i) {
      figures.push_back(
          fmt::format("{} at {}", side[i], phrase(run.difference(side[i], topic.metric), unit)));
    }
    const char* way = sign == 0 ? "No clear difference" : sign > 0 ? "Higher" : "Lower";
    if (all_named) {
      finding.evidence += fmt::format(" {} under {}.", way, listed(figures));
    } else {
      finding.evidence +=
          fmt::format(" {} under {}{}.", way, who, sign == 0 ? "" : ", most of all " + figures.front());
    }
  }
  return finding;
}

Finding finding_on(const Run& run, const Topic& topic) {
  const std::size_t count = run.info().rules.size();
  if (count == 1) return {.claim = level_sentence(run, topic, run.baseline()) + "."};
  return count == 2 ? of_two(run, topic) : of_many(run, topic);
}

/// For a scenario in which every rule set gave the same extreme death rate.
Finding of_extreme(const Run& run, std::string_view outcome) {
  return {
      fmt::format("{} in {}.", outcome, counted(run.info().trials, "trial")),
      fmt::format(
          "The death rate is {}{}.", phrase(run.level(run.baseline(), kDeaths.metric), kShare),
          run.variants().empty() ? "" : " under each rule set, so there is no clear difference in deaths")};
}

/// Not so for downtime, say, when nobody survived under one of the rule sets.
bool holds(const Run& run, const Topic& topic) {
  return std::ranges::all_of(run.info().rules,
                             [&](const auto& rules) { return run.level(rules, topic.metric).known(); });
}

std::vector<Finding> findings_on(const Run& run, std::span<const Topic> topics) {
  std::vector<Finding> findings;
  for (const Topic& topic : topics) {
    const bool is_share = run.metric(topic.metric).unit.share;
    if (!holds(run, topic) || always(run, topic.metric, 0) || (is_share && always(run, topic.metric, 1)))
      continue;
    findings.push_back(finding_on(run, topic));
    if (topic.metric == "downtime_days") findings.back().evidence += " " + shares_alive(run);
  }
  return findings;
}

}  // namespace

std::string shares_alive(const Run& run) {
  const auto alive = [&](const std::string& rules) { return 1 - run.level(rules, kDeaths.metric).value; };
  std::vector<std::string> named = run.info().rules;
  const bool many = named.size() > kMostNamed;
  if (many) named = {std::ranges::min(named, {}, alive), std::ranges::max(named, {}, alive)};
  for (std::string& rules : named) rules = fmt::format("{} under {}", phrase(alive(rules), kShare), rules);
  return fmt::format("Alive at the end: {}{}.", many ? "between " : "", listed(named));
}

std::vector<Finding> saturation_findings(const Run& run) {
  constexpr double kNearlyNone = 0.01;
  constexpr double kNearlyAll = 0.95;
  if (run.variants().empty() || !holds(run, kDeaths)) return {};
  const auto under_each = [&](std::string_view metric, const auto& is_so) {
    return std::ranges::all_of(run.info().rules,
                               [&](const auto& rules) { return is_so(run.level(rules, metric).value); });
  };
  const std::string_view cannot = "This scenario cannot tell the rule sets apart";
  if (under_each(kLost.metric, [](double lost) { return lost < kNearlyNone; })) {
    return {{fmt::format("{} by their deaths: nearly nobody is lost under any.", cannot),
             "A harder scenario might: add fights or days, or raise encounters.scale."}};
  }
  const bool deadly = under_each(kDeaths.metric, [](double dead) { return dead > kNearlyAll; });
  if (!deadly && !under_each("progress", [](double won) { return won < 1 - kNearlyAll; })) return {};
  return {{fmt::format("{}: under each, {}.", cannot,
                       deadly ? "nearly everyone dies" : "the party gets almost nowhere"),
           "An easier scenario might: take out fights or days, raise the level, or lower encounters.scale."}};
}

std::vector<Finding> headline_findings(const Run& run) {
  if (!holds(run, kDeaths)) return {};
  if (always(run, kDeaths.metric, 1)) return {of_extreme(run, "Every character died, and so was lost,")};
  std::vector<Finding> findings = findings_on(run, kVerdict);
  if (always(run, kLost.metric, 0)) {
    findings.push_back(of_extreme(run, "Nobody ended up dead or maimed"));
  } else {
    findings.push_back(always(run, kDeaths.metric, 0) ? of_extreme(run, "Nobody ended up dead")
                                                      : finding_on(run, kDeaths));
    findings.push_back(finding_on(run, kLost));
  }
  return findings;
}

std::vector<Finding> further_findings(const Run& run) { return findings_on(run, kFurther); }

std::vector<Finding> stalemate_findings(const Run& run) {
  constexpr double kCommon = 0.01;
  std::vector<std::string> figures;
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
  const auto unexposed = [&](const std::string& rules, const Topic& topic) {
    return run.look_up("without_exposure", rules, topic.metric);
  };
  auto variants = run.table("without_exposure").distinct("rules");
  if (variants.empty()) return {};
  // Many rule sets have no such risk: those that it leaves as they were are not named.
  const auto untouched = std::ranges::stable_partition(variants, [&](const std::string& rules) {
    return unexposed(rules, kDeaths).value != run.difference(rules, kDeaths.metric).value ||
           unexposed(rules, kLost).value != run.difference(rules, kLost.metric).value;
  });
  variants.resize(std::max<std::size_t>(variants.size() - untouched.size(), 1));

  std::vector<std::string> figures;
  bool verdict_changes = false;
  for (const std::string& rules : variants) {
    for (const Topic& topic : {kDeaths, kLost}) {
      verdict_changes |=
          unexposed(rules, topic).clear_sign() != run.difference(rules, topic.metric).clear_sign();
    }
    figures.push_back(fmt::format("{} differs by {} in deaths and {} in characters lost", rules,
                                  phrase(unexposed(rules, kDeaths), kShare.of_difference()),
                                  phrase(unexposed(rules, kLost), kShare.of_difference())));
  }
  return {{verdict_changes ? "The verdict changes without the assumed risk of disease."
                           : "The verdict is the same without the assumed risk of disease.",
           fmt::format("The rules give no figures for it. With ours set to 0, {}.", listed(figures))}};
}

}  // namespace respite::reports
