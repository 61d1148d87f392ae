// Replays of trials with no luck in them, so that every figure follows from the scenario.
#include "sim/studies/replay.hpp"

#include <algorithm>

#include "reports/report.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scenarios.hpp"

namespace respite::testing {
namespace {

using reports::Table;
using Lines = std::vector<std::string>;

/// The brute goes first and deals 30, and the hero's dart 50. Neither rolls to hit.
const std::string kBrutes = R"(
exposure = 0
afterwards = false
policy = "relentless"
rules = ["standard", "revised"]
tactics = { retreat = "never", first_aid = false, morale = false }
party = [{ name = "Hero", level = 4, hit_die = "d8", hp = 100, ac = 10, actions = [{ name = "Dart", damage = "50" }] }]
monsters = [{ name = "Brute", hp = 80, ac = 10, initiative = 30, actions = [{ name = "Roar", damage = "30" }] }]
stage = [{ days = 1, night = "none", steps = [{ fight = "brute" }] }]
)";

harness::Subject brutes(const Edits& edits = {}) {
  static const scenario::Compiler compiler;
  return {compiler, documents_of(kBrutes, edits)};
}

Table told(const Edits& edits = {}) { return studies::replay(brutes(edits), 1).tables.at("replay"); }

Lines texts(const Table& table, const std::vector<reports::Match>& matches) {
  Lines lines;
  for (const reports::Row& row : table.rows(matches)) lines.push_back(row.text("text"));
  return lines;
}

bool has(const Lines& lines, const std::string& line) { return std::ranges::count(lines, line) > 0; }

reports::Results results_of(const Edits& edits, std::uint64_t fight) {
  const harness::Subject subject = brutes(edits);
  return to_results(subject, {"respite replay", "respite replay"},
                    studies::replay(subject, 1, nullptr, fight));
}

const std::string kTwoFights = "stage.1.steps=[{ fight = 'brute' }, { fight = 'brute' }]";

TEST_CASE("a replay opens with the outcome, and shows what each fight begins with and each blow leaves") {
  const Table table = told({kTwoFights, "party.1.hp=200"}).where({{"rules", "standard"}});
  CHECK(table.row(0).text("text") ==
        "The party completes the expedition, with 2 of 2 fights won and nobody dead.");
  CHECK(texts(table, {{"kind", "day"}}) == Lines{"Day 1: 2 fights. At dawn: hp 200 of 200."});
  CHECK(texts(table, {{"kind", "fight"}}) ==
        Lines{"Fight 1: Brute, won in round 2; hp 200→140.", "Fight 2: Brute, won in round 2; hp 140→80."});
  const Lines second = texts(table, {{"day", 1}, {"fight", 2}});
  CHECK(has(second, "Hero: 140 of 200 hp, 4 of 4 hit dice."));
  CHECK(has(second, "Hero takes 30 damage, to 110 of 200."));
  CHECK(has(second, "Brute takes 50 damage, to 30 of 80."));
}

TEST_CASE("a step's name comes before it in the outline") {
  const Table table = told({"rules=standard", "stage.1.steps.1.name=The gate"});
  const double line = table.find({{"kind", "fight"}})->number("line");
  CHECK(texts(table, {{"line", line - 1}, {"kind", "key"}}) == Lines{"Next: The gate."});
}

TEST_CASE("a spell is told with its slot") {
  const Table table =
      told({"party=[{ class = 'wizard', level = 1, ac = 10, hp = 100, spells = ['magic missile'] }]",
            "tactics.rationing=none", "party.1.without=['fire bolt', 'acid splash']", kTwoFights});
  const Lines lines = texts(table, {{"rules", "standard"}, {"fight", 1}});
  CHECK(has(lines, "Wizard: 100 of 100 hp, 1 of 1 hit dice, slots 2 of 2."));
  CHECK(has(lines, "Wizard casts Magic missile (level 1 slot, 1 left)."));
  CHECK(has(lines, "Wizard casts Magic missile (level 1 slot, 0 left)."));
}

TEST_CASE("death saves are counted aloud") {
  const harness::Subject subject = brutes({"stage.1.steps=[{ hazard = '100' }]", "rules=standard"});
  for (std::uint64_t trial = 1; trial <= 10; ++trial) {
    int made = 0;
    int failed = 0;
    for (const std::string& line : texts(studies::replay(subject, trial).tables.at("replay"), {})) {
      const std::size_t at = line.find("death save: d20 ");
      if (at == std::string::npos) continue;
      const int face = std::stoi(line.substr(at + 16));
      (face >= 10 ? made : failed) += face == 1 ? 2 : 1;
      if (face != 20 && failed < 3)
        CHECK_THAT(line, Says("That is " + std::to_string(made) + " made and " + std::to_string(failed) +
                              " failed."));
    }
    CHECK(made + failed > 0);
  }
}

TEST_CASE("the first scar and the first death are marked, and the scar is the first difference") {
  // 100 - 4 * 30: the second fight's second blow leaves 20 over.
  const Table table = told({kTwoFights});
  CHECK(texts(table, {{"mark", "scar"}, {"rules", "revised"}, {"fight", 2}}) ==
        Lines{"Hero loses 20 from the hit point maximum, leaving 80."});
  CHECK(table.rows({{"mark", "scar"}}).size() == 1);
  CHECK(texts(table, {{"mark", "death"}, {"fight", 2}}) == Lines(2, "Hero dies, left to the foes."));
  CHECK(texts(table, {{"parted", true}, {"fight", 2}}) ==
        Lines(2, "Hero has a maximum of 100 under standard, but has a maximum of 80 under revised."));
}

TEST_CASE("a difference of wording is none") {
  // Unhurt, the hero gains nothing from a quick rest or from the night, though only one rule set tells of
  // them.
  const Table table = told({"stage.1.night=8 h", "stage.1.steps=[{ rest = '10 min' }]"});
  CHECK(texts(table, {{"rules", "standard"}}) != texts(table, {{"rules", "revised"}}));
  CHECK(table.rows({{"parted", true}}).empty());
}

TEST_CASE("a rest that heals under one rule set alone parts them before the next fight") {
  const Table table = told(
      {"party.1.hp=200", "stage.1.steps=[{ fight = 'brute' }, { rest = '10 min' }, { fight = 'brute' }]"});
  const Table revised = table.where({{"rules", "revised"}});
  const reports::Row parting = *revised.find({{"parted", true}});
  CHECK_THAT(parting.text("text"), Says("Hero has 140 hp under standard, but"));
  CHECK(parting.number("line") + 1 == revised.find({{"kind", "fight"}, {"fight", 2}})->number("line"));
}

TEST_CASE("a party that flees says how the odds stood") {
  // After two roars the hero has 40, and needs 6 more rounds against the brute's 4/3.
  const Table table = told({"tactics.retreat=early", "monsters.brute.hp=350"});
  CHECK(has(texts(table, {{"kind", "key"}}),
            "Hero calls the retreat: it is going badly, and the foes look 4.5 times as strong."));
}

TEST_CASE("the terminal has an outline, unless a fight is asked for; the other reports have it all") {
  const Edits edits{kTwoFights, "party.1.hp=1000", "stage.1.days=4"};
  const std::string third = "Hero takes 30 damage, to 850 of 1000.";
  const std::string fourth = "Hero takes 30 damage, to 790 of 1000.";
  const reports::Results outline = results_of(edits, 0);
  CHECK_THAT(terminal_report(outline), Says("Fight 8: Brute") && !Says(third) && Says("--fight all"));
  CHECK_THAT(markdown_report(outline), Says(third) && !Says("<details open>"));
  CHECK_THAT(terminal_report(results_of(edits, 3)), Says(third) && !Says(fourth) && !Says("Fight 8"));
  CHECK_THAT(markdown_report(results_of(edits, 3)), Says("<details open><summary>Fight 3") && Says(fourth));
  CHECK_THAT(terminal_report(results_of(edits, studies::kEveryFight)), Says(third) && Says(fourth));
  CHECK_THROWS_WITH(results_of(edits, 9), Says("there is no fight 9: the replay of trial 1 tells 8 fights"));
}

TEST_CASE("a foe's name stays text in a fold's summary") {
  const reports::Results results =
      results_of({"monsters.brute.name=</summary><i>", "stage.1.steps=[{ fight = '</summary><i>' }]"}, 0);
  for (const std::string& report : {html_report(results), markdown_report(results)})
    CHECK_THAT(report, Says(": &lt;/summary&gt;&lt;i&gt;, won"));
}

}  // namespace
}  // namespace respite::testing
