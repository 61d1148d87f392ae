// The commands that read and write the user's files.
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

TEST_CASE("Import never overwrites") {
  const ScratchFolder folder;
  const std::string party = folder.write("party.csv", "name,class,level\nBo,rogue,4\n");
  for (const std::string& target : {folder.write("mine.toml", "my work"), party}) {
    const Ran ran = run_command({"import", party, "--out", target});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, Says("already exists"));
  }
  CHECK(folder.read("mine.toml") == "my work");
  CHECK(run_command({"import", party, "--out", folder.path("new.toml")}).status == 0);
  CHECK_THAT(folder.read("new.toml"), Says("Bo"));
}

/// Checks a scenario with `top` at its top and `stage` in its one stage.
Ran check_with(const std::string& top, const std::string& stage) {
  const ScratchFolder folder;
  const std::string party = "\nparty = [{ class = 'fighter', level = 3 }]\n[[stage]]\n";
  return run_command({"check", folder.write("a.toml", top + party + stage)});
}

TEST_CASE("Weights are all plain, or percentages that sum to 100") {
  const auto errors = [](const std::string& first, const std::string& second) {
    const auto table = [&](const std::string& a, const std::string& b) {
      return "{ " + a + " = " + first + ", " + b + " = " + second + " }";
    };
    return std::vector{
        check_with("", "quality = " + table("modest", "poor")).err,
        check_with("", "quality = [" + table("modest", "poor") + "]").err,
        check_with("", "quality.after = { modest = 'poor', poor = " + table("modest", "poor") + " }").err,
        check_with("", "steps = [{ fight = " + table("wolf", "goblin") + " }]").err,
        check_with("encounters.foes = " + table("one", "two"), "").err,
        check_with("exposure.food = " + table("sewer-plague", "poison"), "").err};
  };
  for (const std::string& error : errors("'75%'", "25"))
    CHECK_THAT(error, Says("a.toml:") && Says("mix percentages"));
  for (const std::string& error : errors("'75%'", "'15%'")) CHECK_THAT(error, Says("sum to 90, not 100"));
  for (const std::string& error : errors("'100%'", "0")) CHECK(error.empty());
  CHECK(check_with("", "quality = { poor = '33%', modest = '33%', wealthy = '33%' }").status == 0);
  CHECK(check_with("", "quality = { poor = 1, modest = 3, persistence = '60%' }").status == 0);
}

TEST_CASE("No name reaches the terminal with its control characters") {
  const ScratchFolder folder;
  const std::string name = R"(name = "Bo\u202e\u001b\u009b")";
  const std::string scenario = folder.write(
      "a.toml", name + "\n[[party]]\nclass = 'druid'\nlevel = 5\n" + name + "\n[[stage]]\n" + name);
  const std::string rules = folder.write("b.toml", name + "\nextends = 'revised'");
  const std::string override_bytes{'\xe2', '\x80', '\xae'};
  const std::string party = folder.write("c.csv", "name,class,level\nBo" + override_bytes + ",rogue,4\n");
  for (const Ran& ran :
       {run_command({"check", scenario}), run_command({"show", scenario}), run_command({"check", rules}),
        run_command({"show", rules}), run_command({"import", party})}) {
    CHECK(ran.status == 0);
    CHECK_THAT(ran.out + ran.err, Says("Bo") && !Says(override_bytes) && !Says("\x1b") && !Says("\xc2\x9b"));
  }
  const input::Node written = input::parse_toml(name, "a.toml");
  CHECK(input::parse_toml(input::to_toml(written), "b.toml") == written);
}

TEST_CASE("Slips are named") {
  const ScratchFolder folder;
  const std::string rules = folder.write("house.toml", "extends = 'revised'\n[rests.lng]\nhit_points = 1");
  CHECK_THAT(run_command({"check", rules}).err, Says("house.toml:2:") && Says("did you mean \"long\"?"));
  CHECK_THAT(run_command({"run", rules}).err, Says("use --rules standard," + rules) && !Says("unknown key"));
  CHECK_THAT(run_command({"run", "--set", "revized.dying.dc=5"}).err, Says("did you mean \"revised\"?"));
  CHECK_THAT(check_with("", "steps = [{ fight = 'Wolf (3)' }]").err, Says("a count goes before the name"));
  CHECK_THAT(check_with("monsters = [{ name = 'Imp', ac = 10, hp = '20 (3d8+6)' }]", "").err,
             Says("either the number or the dice"));
}

TEST_CASE("Only a single day with no night is spared the warning about long rests") {
  CHECK(check_with("", "night = 'none'").err.empty());
  CHECK_THAT(check_with("", "night = 'none'\ndays = 2").err, Says("never gets a long rest"));
  CHECK_THAT(check_with("", "night = '2 h'").err, Says("never gets a long rest"));
}

TEST_CASE("What is left out of a class is listed from the level that brings it") {
  const auto shown = [](const char* name, const char* level) {
    return run_command({"show", name, "--kind", "classes", "--level", level}).out;
  };
  CHECK_THAT(shown("druid", "4"), !Says("summoning"));
  CHECK_THAT(shown("druid", "5"), Says("summoning"));
  CHECK_THAT(shown("paladin", "17"), Says("cleansing touch") && !Says("wider auras"));
  CHECK_THAT(shown("paladin", "18"), Says("wider auras"));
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
