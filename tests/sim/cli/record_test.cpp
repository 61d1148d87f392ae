// What run.json holds, what it must not, and playing it again.
#include "sim/input/formats.hpp"
#include "tests/sim/cli/run_command.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace respite;
using namespace respite::testing;

namespace {

using Words = std::vector<std::string>;
constexpr const char* kKnockdown = "tests/cases/knockdown.toml";

Ran run_into(const ScratchFolder& scratch, const std::string& out, Words words) {
  words.insert(words.end(), {"--out", scratch.path(out)});
  return run_command(words);
}

void check_repeats(const ScratchFolder& scratch, const std::string& command, const std::string& from,
                   const std::string& to) {
  const Ran again = run_into(scratch, to, {command, scratch.path(from + "/run.json")});
  CAPTURE(command, again.err);
  REQUIRE(again.status == 0);
  CHECK_THAT(again.err, !Says("will differ"));
  const input::Node record = input::read_document(scratch.path(from + "/run.json"));
  for (const input::Node& file : record["files"].items()) {
    if (file.text().ends_with(".csv"))
      CHECK(scratch.read(to + "/" + file.text()) == scratch.read(from + "/" + file.text()));
  }
}

bool any_file_holds(const std::string& folder, const std::string& text) {
  bool found = false;
  for (const auto& entry : std::filesystem::directory_iterator(folder))
    found = found || input::read_file(entry.path()).find(text) != std::string::npos;
  return found;
}

const std::string kNotes = R"(
[[monsters]]
name = "Hidden Villain"
challenge = 1
hp = 45
ac = 14
actions = [{ name = "Quince-wood sword", to_hit = 4, damage = "1d8" }]
left_out = "The vault code is quince."

[[monsters]]
name = "Footpad"
hp = 5
ac = 10
actions = [{ name = "Cosh", to_hit = 2, damage = "1d4", save = "con 12", ailment = "marsh fever" }]

[[spells]]
name = "Quince blast"
level = 0
damage = "1d6"
to_hit = 5

[[ailments]]
name = "quince blight"

[[ailments]]
name = "marsh fever"
conditions = "poisoned"
)";

std::string sent_scenario(const ScratchFolder& scratch, const std::string& steps) {
  scratch.write("private/notes.toml", kNotes);
  return scratch.write(
      "sent/scenario.toml",
      "level = 3\nparty = 'fighter'\ninclude = '../private/notes.toml'\n[[stage]]\nsteps = " + steps);
}

}  // namespace

TEST_CASE("every study repeats from its record, and from the record of that") {
  const Words words = GENERATE(
      Words{"run", "--precision", "0.2", "--metric", "lost"},
      Words{"sweep", "--vary", "party.1.hp=20..22", "--vary", "party.1.name=\"Al, \\\"Bo\\\"\",O'Day",
            "--trials", "9"},
      Words{"sweep", "--details", "--vary", "level=4,5", "--trials", "9"},
      Words{"explain", "--trials", "7", "--metric", "lost"},
      Words{"sensitivity", "--trials", "7", "--metric", "drops"},
      Words{"tune", "--vary", "party.1.hp=16..60", "--target", "30%", "--metric", "lost", "--trials", "40"},
      Words{"replay", "--trial", "17", "--fight", "all"},
      Words{"tune", "--vary", "revised.dying.dc=9..11", "--goal", "lost at most 50% at party.1.hp 20",
            "--trials", "40"},
      Words{"tune", "--trials", "9", "--players"}, Words{"balance", "--trials", "30", "--metric", "lost"});
  const ScratchFolder scratch;
  Words first = words;
  first.insert(first.end(), {kKnockdown, "--seed", "5", "--set", "party.1.ac=11"});
  const Ran ran = run_into(scratch, "first", first);
  CAPTURE(ran.err);
  REQUIRE(ran.status == 0);
  check_repeats(scratch, words.front(), "first", "second");
  check_repeats(scratch, words.front(), "second", "third");
}

TEST_CASE("a record of another version or signature opens, and says that its figures will differ") {
  const ScratchFolder scratch;
  REQUIRE(run_into(scratch, "out", {"run", kKnockdown, "--trials", "5"}).status == 0);
  const auto markdown = [&](const char* out) {
    return run_command({"report", scratch.path(out), "--format", "markdown"}).out;
  };
  CHECK_THAT(markdown("out"), !Says("will differ"));

  input::Node record = input::read_document(scratch.path("out/run.json"));
  CHECK(record["signature"].text() + "\n" == input::read_file("tests/sim/speed/signature.txt"));
  record.set(GENERATE("version", "signature"), "0.0.9");
  record.set("weather", "a key of its own");
  scratch.write("out/run.json", input::to_json(record));
  CHECK_THAT(markdown("out"), Says("will differ if played again"));
  const Ran again = run_into(scratch, "again", {"run", scratch.path("out/run.json")});
  CHECK(again.status == 0);
  CHECK_THAT(again.err, Says("will differ"));
  CHECK_THAT(markdown("again"), Says("will differ"));
}

TEST_CASE("a misspelt key of a record is an error") {
  const ScratchFolder scratch;
  REQUIRE(run_into(scratch, "out", {"run", kKnockdown, "--trials", "5"}).status == 0);
  input::Node record = input::read_document(scratch.path("out/run.json"));
  record.erase("seed");
  record.set("sead", 9);
  const Ran ran = run_into(scratch, "again", {"run", scratch.write("out/run.json", input::to_json(record))});
  CHECK(ran.status == 2);
  CHECK_THAT(ran.err, Says("did you mean \"seed\""));
}

TEST_CASE("every warning reaches every format of the report") {
  const ScratchFolder scratch;
  const Ran ran = run_into(
      scratch, "out", {"explain", "--days", "2", "--rules", "standard,revised,safe-haven", "--trials", "2"});
  REQUIRE(ran.status == 0);
  for (const char* warning : {"under safe-haven, the party never gets", "explain takes two rule sets"}) {
    CHECK_THAT(ran.err, Says(warning));
    CHECK(scratch.read("out/report.html").find(warning) != std::string::npos);
    for (const char* format : {"markdown", "terminal", "brief"})
      CHECK_THAT(run_command({"report", scratch.path("out"), "--format", format}).out, Says(warning));
  }
}

TEST_CASE("what a scenario copies from another file stays out of the results unless it plays") {
  const ScratchFolder scratch;
  const std::string steps =
      GENERATE("[{ fight = '2 footpads' }]", "[{ fight = { footpad = 1, 'hidden villain' = 0 } }]",
               "[{ fight = 'footpad' }, { fight = 'hidden villain', chance = 0 }]",
               "[{ fight = 'footpad' }, { fight = 'easy', encounters.except = 'hidden villain' }]");
  const Ran ran = run_into(scratch, "out", {"run", sent_scenario(scratch, steps), "--trials", "30"});
  CAPTURE(steps, ran.err);
  REQUIRE(ran.status == 0);
  CHECK_THAT(ran.err, Says("private/notes.toml, from outside the scenario's folder"));
  CHECK_FALSE(any_file_holds(scratch.path("out"), "uince"));
  std::filesystem::remove_all(scratch.path("private"));
  check_repeats(scratch, "run", "out", "again");
}

TEST_CASE("a creature that plays in only some cells of a sweep is recorded") {
  const ScratchFolder scratch;
  const std::string scenario = sent_scenario(scratch, "[{ fight = 'footpad' }]");
  const std::string axis = GENERATE("stage.1.steps.1.fight=rat,hidden villain", "monsters.2.hp=5,50");
  REQUIRE(run_into(scratch, "out", {"sweep", scenario, "--vary", axis, "--trials", "9"}).status == 0);
  CHECK(any_file_holds(scratch.path("out"), "vault code") == axis.starts_with("stage"));
  std::filesystem::remove_all(scratch.path("private"));
  check_repeats(scratch, "sweep", "out", "again");
}

TEST_CASE("a creature that is drawn at only some of the values that tune tries is recorded") {
  const ScratchFolder scratch;
  scratch.write("troll.toml",
                "name = 'Troll'\nhp = 30\nac = 9\nattacks = [{ name = 'Maul', to_hit = 9, damage = 9 }]");
  // A troll is worth 1,800 XP, and a hard fight for this party 300 to 399.
  const std::string scenario = scratch.write(
      "scenario.toml",
      "level = 1\nparty = '4 fighters'\ninclude = 'troll.toml'\nstage = [{ steps = [{ fight = 'hard' }] }]");
  REQUIRE(run_into(scratch, "run", {"run", scenario, "--trials", "1"}).status == 0);
  CHECK_FALSE(any_file_holds(scratch.path("run"), "Maul"));
  REQUIRE(
      run_into(scratch, "out",
               {"tune", scenario, "--vary", "encounters.scale=1.0..6.0", "--target", "50%", "--trials", "30"})
          .status == 0);
  CHECK(any_file_holds(scratch.path("out"), "Maul"));
  check_repeats(scratch, "tune", "out", "again");
}

TEST_CASE("a sweep over files repeats after they are gone") {
  const ScratchFolder scratch;
  const auto pair = [&](const std::string& name, const std::string& first, const std::string& second) {
    return scratch.write("files/a-" + name, first) + "," + scratch.write("files/b-" + name, second);
  };
  const Ran ran =
      run_into(scratch, "out",
               {"sweep", "--days", "1", "--trials", "4", "--vary", "level=2,9", "--vary",
                "party=" + pair("party.toml", "[[party]]\nclass = 'rogue'", "[[party]]\nclass = 'bard'"),
                "--vary", "quality=" + pair("nights.toml", "poor = 1", "wealthy = 1"), "--vary",
                "revised.dying_from=" + pair("rules.toml", "dying.dc = 2", "extends = 'standard'")});
  REQUIRE(ran.status == 0);
  CHECK_THAT(ran.err, Says("a-party.toml, from outside") && !Says("not copied"));
  const input::Node record = input::read_document(scratch.path("out/run.json"));
  CHECK_FALSE(record["vary"].items()[1]["contents"].items()[0]["party"].items()[0].has("level"));
  std::filesystem::remove_all(scratch.path("files"));
  check_repeats(scratch, "sweep", "out", "again");
}

TEST_CASE("a sweep over files of classes and monsters repeats without them, and holds only what plays") {
  const ScratchFolder scratch;
  const auto own_class = [&](const std::string& name, const std::string& die) {
    return scratch.write("files/" + name + ".toml",
                         "priorities = 'str, con, dex, wis, cha, int'\nhit_die = '" + die + "'");
  };
  const std::string classes = own_class("frail", "d4") + "," + own_class("stout", "d12");
  const std::string foes = scratch.write("files/notes.toml", kNotes) + "," +
                           scratch.write("files/one.toml", "name = 'Footpad'\nhp = 1\nac = 1");
  const std::string scenario = scratch.write("scenario.toml", R"(
level = 3
party = "fighter, rogue"
stage = [{ steps = [{ fight = "rat" }] }])");
  const std::string key = GENERATE("include=", "monsters=");
  const Ran ran = run_into(
      scratch, "out",
      {"sweep", scenario, "--trials", "9", "--vary", "party.1.class=" + classes, "--vary",
       "party.2.class=" + classes, "--vary", key + foes, "--vary", "stage.1.steps.1.fight=rat,4 footpads"});
  CAPTURE(key, ran.err);
  REQUIRE(ran.status == 0);
  CHECK_THAT(ran.err, !Says("not copied"));
  CHECK_FALSE(any_file_holds(scratch.path("out"), "uince"));
  std::filesystem::remove_all(scratch.path("files"));
  check_repeats(scratch, "sweep", "out", "again");
  check_repeats(scratch, "sweep", "again", "third");
}

TEST_CASE("a monster that a varied file has, and that could not be imported, is not quoted in the results") {
  const ScratchFolder scratch;
  const std::string foes = scratch.write("foes.csv", "name,ac,hp\nBog rat,12,7\nQuince,,9\n");
  const Ran ran =
      run_into(scratch, "out", {"sweep", "--days", "1", "--trials", "1", "--vary", "include=" + foes});
  REQUIRE(ran.status == 0);
  CHECK_THAT(ran.err, Says("line 3 of foes.csv") && Says("not copied"));
  CHECK_FALSE(any_file_holds(scratch.path("out"), "uince"));
}

TEST_CASE("only files outside the scenario's folder are named, wherever a link leads") {
  const ScratchFolder scratch;
  scratch.write("private/base.toml", "extends = 'revised'");
  scratch.write("sent/near.toml", "extends = 'link.toml'");
  std::filesystem::create_symlink("../private/base.toml", scratch.path("sent/link.toml"));
  const std::string scenario =
      scratch.write("sent/scenario.toml", "rules = 'near.toml'\nlevel = 1\nparty = 'fighter'\n[[stage]]");
  for (const Ran& ran :
       {run_into(scratch, "out", {"run", scenario, "--trials", "1"}), run_command({"check", scenario})})
    CHECK_THAT(ran.err, Says("private/base.toml, from outside") && !Says("near.toml"));
}

TEST_CASE("a title that spells a number stays as typed") {
  const ScratchFolder scratch;
  const std::string title = GENERATE("nan", "inf", "1.50", "0x10", "true");
  REQUIRE(run_into(scratch, "out", {"run", kKnockdown, "--trials", "2", "--set", "name=" + title}).status ==
          0);
  CHECK(run_into(scratch, "again", {"run", scratch.path("out/run.json")}).out.starts_with(title + ":"));
}
