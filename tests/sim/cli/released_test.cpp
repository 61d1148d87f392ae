#include "reports/csv.hpp"
#include "sim/input/formats.hpp"
#include "tests/sim/cli/run_command.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace respite;
using namespace respite::testing;

namespace {

const std::string kReleased = "tests/released/0.1.0/";

void copy_results(const ScratchFolder& scratch) {
  std::filesystem::copy(kReleased + "results", scratch.path("results"));
}

}  // namespace

TEST_CASE("a released scenario, rule set and import are read whole, and play") {
  const Ran checked = run_command(
      {"check", kReleased + "scenario.toml", kReleased + "house-rules.toml", kReleased + "imported.toml"});
  CHECK(checked.status == 0);
  for (const char* part : {"Three days on the road", "road thief, 16 hp, AC 13", "level * 2", "hit_dice / 3",
                           "Reed Lurker, 39 hp, AC 14", "Ferry Guard", "Lamp Bearer"})
    CHECK_THAT(checked.out, Says(part));

  const ScratchFolder scratch;
  const Ran ran = run_command(
      {"run", kReleased + "scenario.toml", "--rules", "standard," + kReleased + "house-rules.toml", "--set",
       "include=" + kReleased + "imported.toml", "--set", "stage.1.steps.1.fight=Reed Lurker", "--trials",
       "5", "--out", scratch.path("out")});
  CAPTURE(ran.err);
  REQUIRE(ran.status == 0);
  CHECK_THAT(scratch.read("out/by_character.csv"), Says("house-rules,Lamp Bearer,cleric"));
  CHECK_THAT(scratch.read("out/run.json"), Says("Silt Spray"));
}

TEST_CASE("released results give every section of their report, and say that another build made them") {
  const Ran ran = run_command({"report", kReleased + "results", "--format", "markdown"});
  CAPTURE(ran.err);
  REQUIRE(ran.status == 0);
  for (const char* part :
       {"# A dungeon week", "200 trials", "## At the end of the expedition", "## By level and quality",
        "## Day by day", "## Who dies, and of what", "## Rest and healing", "## Progress and downtime",
        "## Which clauses make the difference", "## What the answer depends on", "## Tuning",
        "will differ if played again"})
    CHECK_THAT(ran.out, Says(part));

  const ScratchFolder scratch;
  REQUIRE(run_command({"report", kReleased + "results", "--out", scratch.path("page.html")}).status == 0);
  CHECK_THAT(scratch.read("page.html"), Says("One expedition, told"));
}

TEST_CASE("no cell of a released table is lost in reading") {
  for (const auto& entry : std::filesystem::directory_iterator(kReleased + "results")) {
    if (entry.path().extension() != ".csv") continue;
    CAPTURE(entry.path());
    const std::string text = input::read_file(entry.path());
    const bool same = reports::to_csv(reports::from_csv(text)) == text;
    CHECK(same);
  }
}

TEST_CASE("a released record plays again, and the released results are kept") {
  const ScratchFolder scratch;
  copy_results(scratch);
  const Ran ran = run_command(
      {"run", scratch.path("results/run.json"), "--trials", "5", "--out", scratch.path("results")});
  CHECK(ran.status == 0);
  CHECK_THAT(ran.err, Says("will differ"));
  CHECK_THAT(ran.out, Says("A dungeon week"));
  for (const auto& entry : std::filesystem::directory_iterator(kReleased + "results")) {
    const bool same = scratch.read("results-earlier/001-balance/" + entry.path().filename().string()) ==
                      input::read_file(entry.path());
    CHECK(same);
  }
}
