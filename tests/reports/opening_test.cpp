// The first screen: what was played, the rule, the verdict for each tier, and why.
#include "reports/content/opening.hpp"

#include <string>

#include "reports/content/document.hpp"
#include "reports/report.hpp"
#include "tests/reports/sample_results.hpp"
#include "tests/support/catch.hpp"

using namespace respite::reports;

namespace {

const std::string kDescribed = R"(, "replay_command": "respite replay --days 2",
  "played": {"party": "Ann and <b>Bo", "level": "5", "days": "2", "fights": "4 in all", "nights": "8 h",
             "any_level": true},
  "changes": [
    {"rules": "revised", "clause": "long-rest-dice", "group": "resting", "text": "No dice come back.", "was": ""},
    {"rules": "revised", "clause": "dropping", "group": "dying", "text": "A drop scars <i>.", "was": ""}])";

/// Revised kills 31 points more than standard.
Results described() {
  Results results = respite::testing::no_tables(R"("standard", "revised")", kDescribed);
  results.tables["summary"] = from_csv(
      "rules,metric,estimate,low,high\nstandard,death_rate,0.1,0.04,0.16\nrevised,death_rate,0.41,0.35,0."
      "47\n");
  results.tables["differences"] =
      from_csv("rules,metric,estimate,low,high\nrevised,death_rate,0.31,0.25,0.37\n");
  return results;
}

Results explained(double dropping, double dice, int trials = 12000) {
  Results results = described();
  Table& table = results.tables["explain"] =
      Table{"clause", "metric", "group", "estimate", "low", "high", "trials"};
  const auto add = [&](const char* clause, const char* group, double share) {
    table.add({clause, "death_rate", group, share, share - 0.05, share + 0.05, trials});
  };
  add("dropping", "dying", dropping);
  add("long-rest-dice", "resting", dice);
  add("total", "", dropping + dice);
  return results;
}

std::string why(const Results& results) {
  const Finding finding = findings_of(Run(results)).leading.at(1);
  return finding.claim + " " + finding.evidence;
}

}  // namespace

TEST_CASE("every format says what was played and what the rule is, and how to get the other tiers") {
  const auto report = GENERATE(&terminal_report, &brief_report, &markdown_report, &html_report);
  const std::string text = report(described());
  for (const char* part :
       {"Ann and", "4 in all", "How revised differs from standard", "A drop scars", "No dice come back.",
        "At level 5, revised is deadlier", "respite balance --days 2"}) {
    CAPTURE(part);
    CHECK(text.find(part) != std::string::npos);
  }
  if (report != &terminal_report) CHECK((text.find("<b>Bo") == text.find("scars <i>")));
}

TEST_CASE("why is told in the rule's own words, as a part of the run's difference") {
  CHECK_THAT(why(explained(0.25, 0.06)),
             Says("one change makes most") && Says("A drop scars <i>. That is 25 of the 31 points."));
  CHECK_THAT(why(explained(-0.09, 0.40)), Says("No dice come back. That is 40 against a net 31 points"));
  CHECK(rules_in_words(Run(explained(0.06, 0.25)), 20).at(0).changes.at(0) == "No dice come back.");
  CHECK(rules_in_words(Run(described()), 20).at(0).further.at(0) == "No dice come back.");
}

TEST_CASE("shares from fewer trials never give the difference a second figure") {
  const Results results = explained(0.18, 0.06, 2400);
  CHECK_THAT(why(results), Says("That is about 75% of the difference."));
  CHECK_THAT(markdown_report(results), Says("+31 pt") && !Says("+24"));
}

TEST_CASE("a tier's verdict is from the mean of its levels, on nights as written") {
  Results results = described();
  const Table cells{"level", "quality", "rules",     "metric",     "estimate",
                    "low",   "high",    "joint_low", "joint_high", "trials"};
  Table& sweep = results.tables["sweep"] = cells;
  Table& differences = results.tables["sweep_differences"] = cells;
  const auto add = [](Table& table, int level, const char* quality, const char* rules, double value) {
    table.add(
        {level, quality, rules, "lost", value, value - 0.02, value + 0.02, value - 0.03, value + 0.03, 100});
  };
  for (const auto& [level, gap] : {std::pair{1, 0.3}, {4, 0.1}, {5, 0.01}, {17, -0.05}, {18, -0.15}}) {
    for (const auto& [quality, more] : {std::pair{"as written", 0.0}, {"squalid", 0.4}}) {
      add(sweep, level, quality, "standard", 0.2);
      add(sweep, level, quality, "revised", 0.2 + gap + more);
      add(differences, level, quality, "revised", gap + more);
    }
  }
  const std::string text = brief_report(results);
  CHECK_THAT(text, Says("| Levels 1–4 | harsher | **20.0% → 40.0%** |\n"
                        "| Level 5 | no clear difference | 20.0% → 21.0% |\n"
                        "| Levels 17–18 | gentler | **20.0% → 10.0%** |\n"));
  // The longest bar has 30 blocks, so that of a quarter as much has 7 or 8.
  CHECK_THAT(text, Says("revised   ███████") && !Says("For every tier"));
  CHECK_THAT(text, Says("███████ 10.0%") && !Says("█████████ 10.0%"));

  results.tables.erase("summary");
  CHECK_THAT(brief_report(results),
             Says("Varied: level (1 to 18)") && !Says("Level: 5") && !Says("Nights: 8 h"));
}
