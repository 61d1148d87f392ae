// Whole characters, from the files that a user writes to the record of the run.
#include "tests/sim/cli/run_command.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace respite::testing;

namespace {

const std::string kParty = R"(level = 3
include = "library.toml"

[[party]]
class = "paladin 3 / warlock 2"
subclass = "devotion, tide.toml"
items = ["ring of cold warding"]

[[party]]
class = "fighter 1 / wizard"

[[stage]]
steps = [{ fight = "ogre" }]
)";

std::string write_party(const ScratchFolder& scratch) {
  scratch.write(
      "tide.toml",
      "name = 'The Tide'\nclass = 'warlock'\nfeatures = [{ name = 'Swell', bonus = { hp = '50 * level' } }]");
  scratch.write("library.toml", R"([[items]]
name = "Ring of Warding"
kinds = "cold, fire"
features = [{ name = "Warding", resistances = "{kind}" }]

[[feats]]
name = "Quince"
)");
  return scratch.write("party.toml", kParty);
}

TEST_CASE("the scenario's level leaves alone a member whose classes have levels, and --level does not") {
  const ScratchFolder scratch;
  const std::string party = write_party(scratch);
  // 10 + 2 * 6 + 2 * 5, Constitution of +2 five times, and 50 for each level of warlock.
  CHECK_THAT(run_command({"check", party}).out,
             Says("level 5 paladin 3 / warlock 2, 142 hp") && Says("level 3 fighter 1 / wizard 2"));
  REQUIRE(run_command({"run", party, "--level", "7", "--trials", "2", "--out", scratch.path("out")}).status ==
          0);
  CHECK_THAT(scratch.read("out/by_character.csv"),
             Says("paladin 3 / warlock 4") && Says("fighter 1 / wizard 6"));
}

TEST_CASE("a record holds the subclasses and items that its party has, and no others") {
  const ScratchFolder scratch;
  REQUIRE(
      run_command({"run", write_party(scratch), "--trials", "5", "--out", scratch.path("first")}).status ==
      0);
  CHECK_THAT(scratch.read("first/run.json"), !Says("Quince"));
  std::filesystem::remove(scratch.path("tide.toml"));
  std::filesystem::remove(scratch.path("library.toml"));
  REQUIRE(run_command({"run", scratch.path("first/run.json"), "--out", scratch.path("again")}).status == 0);
  CHECK(scratch.read("again/by_character.csv") == scratch.read("first/by_character.csv"));
}

TEST_CASE("list and show reach what a character may have, in either edition") {
  CHECK_THAT(run_command({"list", "items"}).out, Says("periapt-of-wound-closure"));
  CHECK_THAT(run_command({"list", "species", "--edition", "2024"}).out, Says("goliath"));
  CHECK_THAT(run_command({"show", "savage", "attacker"}).out, Says("Only in the 2024 edition"));
  CHECK_THAT(run_command({"show", "+2 longbow"}).out, Says("+2 longbow"));
  CHECK_THAT(run_command({"show", "fighter 1 / wizard 2"}).out, Says("2d6, 1d10"));
  CHECK_THAT(run_command({"list", "feats", "--edition", "2020"}).err, Says("--edition"));
  CHECK_THAT(run_command({"schema", "scenario"}).out, Says("\"attunement\"") && Says("\"weapon_effects\""));
}

}  // namespace
