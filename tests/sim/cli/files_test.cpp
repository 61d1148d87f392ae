// init, check and schema.
#include "sim/input/formats.hpp"
#include "tests/sim/cli/run_command.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace respite::cli {
namespace {

using testing::Ran;
using testing::run_command;
using testing::ScratchFolder;

TEST_CASE("What init writes passes check, and runs") {
  const ScratchFolder folder;
  const std::string scenario = folder.path("road.toml");
  const std::string rules = folder.path("gentle.toml");
  REQUIRE(run_command({"init", scenario}).status == 0);
  REQUIRE(run_command({"init", "rules", rules}).status == 0);

  const Ran checked = run_command({"check", scenario, rules});
  CHECK(checked.status == 0);
  CHECK(checked.err.empty());
  CHECK_THAT(checked.out,
             Says("road.toml: a scenario, Three days on the road") && Says("road thief, 16 hp, AC 13"));
  CHECK_THAT(checked.out, Says("gentle.toml: a rule set, gentle") && Says("dying.scar_per_failure = 5"));
  CHECK(run_command(
            {"run", scenario, "--rules", "standard," + rules, "--trials", "5", "--out", folder.path("out")})
            .status == 0);
}

TEST_CASE("Init never overwrites") {
  const ScratchFolder folder;
  const Ran ran = run_command({"init", "scenario", folder.write("mine.toml", "my work")});
  CHECK(ran.status == 2);
  CHECK_THAT(ran.err, Says("already exists"));
  CHECK(folder.read("mine.toml") == "my work");
  CHECK(run_command({"init", folder.path("no/such/folder.toml")}).status == 1);
  CHECK_THAT(run_command({"init", "senario"}).err, Says("did you mean \"scenario\"?"));
}

TEST_CASE("Check reports every problem of every file at once") {
  const ScratchFolder folder;
  const std::string scenario = folder.write("week.toml", R"(rules = ["standard", "revisd"]
[[party]]
class = "figther"
level = 3
[[stage]]
dais = 2
steps = [{ fight = "2 ogr" }]
)");
  const std::string rules = folder.write("house.toml", "extends = 'revised'\n[dying]\nscar_per_failur = 5\n");
  const Ran ran = run_command({"check", scenario, rules, folder.path("missing.toml")});
  CHECK(ran.status == 2);
  CHECK(ran.out.empty());
  for (const char* const part : {"week.toml:1:", "\"revised\"?", "week.toml:3:", "\"fighter\"?",
                                 "week.toml:6:", "\"days\"?", "week.toml:7:", "\"ogre\"?",
                                 "house.toml:3:", "\"scar_per_failure\"?", "missing.toml: cannot be read"}) {
    CHECK_THAT(ran.err, Says(part));
  }
}

TEST_CASE("Check reads files of creatures") {
  const ScratchFolder folder;
  const Ran monsters =
      run_command({"check", folder.write("a.toml", "[[monsters]]\nname = 'Imp King'\nhp = 30\nac = 14")});
  CHECK_THAT(monsters.out, Says("Imp King, 30 hp, AC 14") && !Says("Party"));
  const Ran party = run_command({"check", folder.write("party.csv", "name,class,level\nBo,rogue,4\n")});
  CHECK_THAT(party.out, Says("Bo: level 4 rogue") && !Says("Stage"));
  CHECK_THAT(run_command({"check", folder.write("b.toml", "name = 'Imp'\nhp = -1\nac = 14")}).err,
             Says("b.toml:2: hp"));
}

TEST_CASE("The schemas are JSON that names the readers' keys") {
  const input::Node scenario = input::parse_json(run_command({"schema", "scenario"}).out, "scenario");
  CHECK(scenario["properties"]["stage"]["description"].is_text());
  const input::Node rules = input::parse_json(run_command({"schema", "rules"}).out, "rules");
  CHECK(rules["properties"]["extends"]["description"].is_text());
  CHECK_FALSE(rules["properties"].has("stage"));
}

}  // namespace
}  // namespace respite::cli
