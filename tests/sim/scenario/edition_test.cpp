#include <algorithm>

#include "sim/scenario/itinerary.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenarios.hpp"

namespace respite::scenario {
namespace {

using testing::compiled;
using testing::documents_of;

const std::string kMixedTable = R"toml(
edition = 2024
party = [{ name = "Old hand", class = "fighter", level = 3, edition = 2014 }]
stage = [{ steps = [{ fight = "2 ogres (2014)" }] }]
)toml";

std::vector<std::string> sets_of(const Documents& documents) {
  std::vector<std::string> names;
  names.reserve(documents.rule_sets.size());
  for (const RuleSetDocument& set : documents.rule_sets) names.push_back(set.name);
  return names;
}

TEST_CASE("the edition picks the default rule sets, from the file or from an edit") {
  const std::vector<std::string> newer{"standard-2024", "revised-2024"};
  CHECK(sets_of(documents_of(kMixedTable)) == newer);
  CHECK(sets_of(load("ordinary-week", {}, {input::parse_edit("edition=2024")})) == newer);
  CHECK(sets_of(load("ordinary-week")) == std::vector<std::string>{"standard", "revised"});
}

TEST_CASE("a run names the creatures of the other edition") {
  const std::vector<Assumption> assumptions = compiled(documents_of(kMixedTable)).assumptions;
  const auto edition = std::ranges::find(assumptions, "edition", &Assumption::name);
  REQUIRE(edition != assumptions.end());
  CHECK(edition->value == "2024, with Ogre, Old hand from 2014");
}

TEST_CASE("a potion takes a bonus action at a 2024 table, whatever the drinker's edition") {
  const auto timing_under = [](const std::string& edition) {
    const Plan plan = compiled(documents_of(kMixedTable, {"edition=" + edition})).plans.front();
    const std::vector<Action>& actions = plan.party.front().profile->actions;
    return std::ranges::find(actions, HealingSource::potion, &Action::source)->timing;
  };
  CHECK(timing_under("2024") == Timing::bonus_action);
  CHECK(timing_under("2014") == Timing::action);
}

TEST_CASE("a rule set of the other edition runs, with a note") {
  const auto notes_on = [](const std::string& rules) {
    return std::ranges::count_if(
        compiled(documents_of(kMixedTable, {"rules=" + rules})).warnings,
        [](const input::Problem& note) { return note.cause.find("is written for") != std::string::npos; });
  };
  CHECK(notes_on("standard-2024,revised-2024") == 0);
  CHECK(notes_on("standard-2024,gritty-realism") == 1);
}

TEST_CASE("an edition that does not exist is refused") {
  CHECK_THROWS_WITH(compiled(documents_of(kMixedTable, {"edition=2020"})), Says("2020") && Says("2024"));
}

}  // namespace
}  // namespace respite::scenario
