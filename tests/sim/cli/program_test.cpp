#include <atomic>
#include <utility>

#include "sim/input/text.hpp"
#include "tests/sim/cli/run_command.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace respite;
using namespace respite::testing;

namespace {

using Words = std::vector<std::string>;
constexpr const char* kKnockdown = "tests/cases/knockdown.toml";

}  // namespace

TEST_CASE("every command has help with examples") {
  const Ran overview = run_command({"--help"});
  for (const cli::Command& command : cli::commands()) {
    CAPTURE(command.name);
    CHECK_THAT(overview.out, Says("  " + command.name + " "));
    const Ran help = run_command({command.name, "--help"});
    CHECK(help.status == 0);
    CHECK_THAT(help.out, Says("Usage: respite " + command.name) && Says("Examples:"));
  }
  CHECK(run_command({"--version"}).out.starts_with("respite "));
}

TEST_CASE("bad input exits with 2, names the cause, and writes nothing") {
  const std::vector<std::pair<Words, std::string>> cases{
      {{"rnu"}, "did you mean \"run\""},
      {{"run", "--trails", "5"}, "did you mean \"--trials\""},
      {{"run", "--tri", "5"}, "unknown option \"--tri\""},
      {{"run", "--trials", "0"}, "from 1 to 10000000000"},
      {{"run", "--trials", "-5"}, "from 1 to 10000000000"},
      {{"run", "--trials", "2.5"}, "whole number"},
      {{"run", "--trials", "--seed", "1"}, "--trials"},
      {{"run", "--seed", "1", "--seed", "2"}, "twice"},
      {{"run", kKnockdown, "extra"}, "unexpected \"extra\""},
      {{"run", kKnockdown, "--rules", "standard,revized"}, "did you mean \"revised\""},
      {{"run", kKnockdown, "--level", "21"}, "--level 21"},
      {{"run", kKnockdown, "--precision", "0"}, "above 0"},
      {{"run", kKnockdown, "--precision", "0.1", "--metric", "death_rat"}, "did you mean \"death_rate\""},
      {{"run", kKnockdown, "--precision", "0.1", "--metric", "rounds_per_fight"}, "has no fights"},
      {{"sweep", kKnockdown}, "--vary"},
      {{"sweep", kKnockdown, "--vary", "level=19..21"}, "--vary level=21"},
      {{"explain", kKnockdown, "--rules", "revised"}, "two rule sets"},
      {{"tune", kKnockdown, "--vary", "party.1.hp=9..99", "--target", "5"}, "did you mean 5%"},
      {{"replay", kKnockdown, "--trial", "0"}, "from 1 to"},
      {{"replay", kKnockdown, "--fight", "1"}, "there is no fight 1"}};
  const ScratchFolder scratch;
  for (const auto& [given, cause] : cases) {
    Words words = given;
    words.insert(words.end(), {"--out", scratch.path("out")});
    const Ran ran = run_command(words);
    CHECK_THAT(ran.err, Says(cause));
    CHECK(ran.status == 2);
    CHECK(ran.out.empty());
    CHECK_FALSE(scratch.has("out"));
  }
}

TEST_CASE("counts are read as people type them") {
  for (const char* typed : {"10000", "10,000", "10_000", "1e4"}) {
    CHECK(cli::Arguments{.options = {{"trials", {typed}}}}.whole("trials", 1, 99'999) == 10'000);
  }
}

TEST_CASE("run.json repeats a run after its files are gone") {
  const ScratchFolder scratch;
  const std::string rules = scratch.write("mine.toml", "extends = \"revised\"\ndying.scar_per_failure = 4\n");
  const Ran first = run_command({"run", kKnockdown, "--rules", "standard," + rules, "--set", "party.1.hp=21",
                                 "--seed", "9", "--trials", "70", "--out", scratch.path("first")});
  REQUIRE(first.status == 0);
  std::filesystem::remove(rules);
  REQUIRE(run_command({"run", scratch.path("first/run.json"), "--out", scratch.path("again")}).status == 0);
  for (const std::string file : {"summary.csv", "differences.csv", "by_day.csv", "breakdown.csv"}) {
    CHECK(scratch.read("again/" + file) == scratch.read("first/" + file));
  }
}

TEST_CASE("each study writes its table and a report") {
  const std::vector<Words> studies{{"sweep", "--vary", "party.1.hp=20,40", "--trials", "20"},
                                   {"explain", "--trials", "5"},
                                   {"sensitivity", "--trials", "5"},
                                   {"tune", "--vary", "party.1.hp=16..60", "--trials", "50"},
                                   {"replay", "--trial", "3"}};
  const ScratchFolder scratch;
  std::string earlier = "none";
  for (Words words : studies) {
    const std::string table = "out/" + words.front() + ".csv";
    words.insert(words.end(), {kKnockdown, "--out", scratch.path("out")});
    const Ran ran = run_command(words);
    CAPTURE(table, ran.err);
    CHECK(ran.status == 0);
    CHECK((scratch.has(table) && scratch.has("out/report.html")));
    CHECK_FALSE(scratch.has(std::exchange(earlier, table)));
  }
}

TEST_CASE("an interrupt before any trial exits with 130 and writes nothing") {
  const ScratchFolder scratch;
  for (const Words& command :
       std::vector<Words>{{"run"}, {"sweep", "--vary", "level=1..3"}, {"explain"}, {"balance"}}) {
    Words words = command;
    words.insert(words.end(), {kKnockdown, "--out", scratch.path("out")});
    std::ostringstream text;
    const auto already_pressed = []() -> const std::atomic<bool>* {
      static const std::atomic<bool> kPressed = true;
      return &kPressed;
    };
    CHECK(cli::run_program(words, {.out = text, .err = text, .catch_interrupt = already_pressed}) ==
          cli::Exit::interrupted);
    CHECK_THAT(text.str(), Says("Nothing was written"));
    CHECK_FALSE(scratch.has("out"));
  }
}

TEST_CASE("list and show know every kind") {
  const std::vector<std::pair<std::string, std::string>> examples{
      {"rules", "revised"},         {"scenarios", "ordinary-week"}, {"settings", "wilderness"},
      {"ailments", "sewer-plague"}, {"classes", "cleric"},          {"races", "human"},
      {"spells", "fireball"},       {"monsters", "Ogre"},           {"metrics", "lost"}};
  for (const auto& [kind, name] : examples) {
    CAPTURE(kind);
    CHECK_THAT(run_command({"list"}).out, Says(kind));
    CHECK_THAT(input::canonical(run_command({"list", kind}).out), Says(input::canonical(name)));
    const Ran shown = run_command({"show", name, "--kind", kind});
    CHECK(shown.status == 0);
    CHECK_FALSE(shown.out.empty());
  }
  CHECK_THAT(run_command({"show", "dire", "wolves"}).out, Says("Dire wolf"));
  CHECK_THAT(run_command({"show", "halfling"}).out, Says("Lightfoot halfling"));
  CHECK_THAT(run_command({"show", "closure"}).err, Says("did you mean \"periapt-of-wound-closure\""));
  CHECK_THAT(run_command({"show", "revized"}).err, Says("did you mean \"revised\""));
  CHECK_THAT(run_command({"show", kKnockdown}).out, Says("Hero"));
}

TEST_CASE("two rule sets are one table, even when their names are long") {
  const ScratchFolder folder;
  const std::string rules =
      folder.write("mine.toml", "name = 'our-own-house-rules-of-the-road'\nextends = 'revised'");
  const Ran ran = run_command({"run", "--days", "1", "--rules", "slow-natural-healing," + rules, "--trials",
                               "20", "--out", folder.path("out")});
  CHECK_THAT(ran.out, Says("our-own-house-rules-of-the-road  Difference"));
  CHECK(ran.out.find("Measure") == ran.out.rfind("Measure"));
}

TEST_CASE("a long expedition's report shows some of the days, and the last") {
  const ScratchFolder folder;
  const std::string road = folder.write("road.toml", "party = 'fighter'\nlevel = 1\n[[stage]]\ndays = 402");
  REQUIRE(run_command({"run", road, "--trials", "1", "--out", folder.path("out")}).status == 0);
  const std::string page = run_command({"report", folder.path("out"), "--format", "markdown"}).out;
  const auto shows = [&](const char* text) { return page.find(text) != std::string::npos; };
  CHECK(shows("One day in 2 is shown"));
  CHECK(shows("| 401 |"));
  CHECK(shows("| 402 |"));
  CHECK_FALSE(shows("| 400 |"));
}
