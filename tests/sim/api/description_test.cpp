// What run.json says of the game that was played.
#include "sim/api/description.hpp"

#include <algorithm>
#include <string>

#include "sim/api/job.hpp"
#include "sim/api/results.hpp"
#include "sim/input/formats.hpp"
#include "sim/scenario/documents.hpp"
#include "tests/support/catch.hpp"

namespace respite::api {
namespace {

input::Node played(const std::string& scenario) {
  const scenario::Compiler compiler;
  const harness::Subject subject(compiler, scenario::from_node(input::parse_toml(scenario, "a.toml")));
  return description_of(subject)["played"];
}

TEST_CASE("the party, its days, its fights and its nights are put into words") {
  const input::Node words = played(R"(
    rules = ["standard", "revised"]
    party = [{ class = "bard", level = 3, name = "Bo" }, { class = "monk", level = 4 }]
    stage = [
      { days = 3, quality = { poor = 1, wealthy = 3 }, steps = [{ fight = "2 wolf" }, { rest = "1 h" }, { fight = "hard" }] },
      { days = 2, downtime = true, haven = true, quality = "modest" },
      { night = "none", steps = [{ fight = "hard" }, { hazard = "1d6" }] }])");
  CHECK(words["party"].text() == "Bo (bard) and Monk");
  CHECK(words["level"].text() == "3 to 4");
  CHECK(words["days"].text() == "6, 2 of them downtime, with breaks of 1 h");
  CHECK(words["fights"].text() == "7 in all: 2 wolf ×3; hard ×4; also 1 hazard");
  CHECK(words["nights"].text() == "8 h, 25% Poor and 75% Wealthy ×3; 8 h in a haven, Modest ×2; none");
  CHECK(words["any_level"].flag());
}

TEST_CASE("the default run reads in one screen of a terminal, and in plain words") {
  const std::string text = report(play({.trials = 20}, {}).results, ReportFormat::terminal);
  CHECK(std::ranges::count(text, '\n') <= 40);
  for (const char* jargon : {"exposure", "otherwise", "2:3:4:1", "policy"}) CHECK_THAT(text, !Says(jargon));
}

TEST_CASE("every change that sensitivity tries is put into words") {
  const Played made = play({.edits = {{"days", 1}}, .trials = 1, .study = SensitivityOptions{}}, {});
  const reports::Table& table = made.results.table("sensitivity");
  CHECK(table.distinct("kind").size() == 3);
  CHECK(table.where({{"label", ""}}).distinct("setting").empty());
}

}  // namespace
}  // namespace respite::api
