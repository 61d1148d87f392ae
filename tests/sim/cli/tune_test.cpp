// A search from the command line: its file, and what it says.
#include "sim/input/formats.hpp"
#include "tests/sim/cli/run_command.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace respite;
using namespace respite::testing;

namespace {

constexpr const char* kKnockdown = "tests/cases/knockdown.toml";

}  // namespace

TEST_CASE("the rule set that a search writes runs, and is the user's once it is changed") {
  // With a maximum of 18, scars of 3 need six failures, which kill 10%; those of 10 kill 58%.
  const ScratchFolder scratch;
  const auto search = [&](const char* goal) {
    return run_command({"tune", kKnockdown, "--vary", "revised.dying.scar_per_failure=3,10", "--goal", goal,
                        "--trials", "200", "--out", scratch.path("found")});
  };
  const Ran missed = search("death rate at most 0.1%");
  CHECK_THAT(missed.out, Says("goal 1 is missed"));
  const Ran met = search("death rate at most 30%");
  CHECK(met.status == 0);
  CHECK_THAT(met.out, Says("meets every limit"));
  const std::string file = scratch.path("found/tuned.toml");
  CHECK(input::read_document(file)["dying"] == input::Node::table({{"scar_per_failure", 3}}));
  CHECK(run_command(
            {"run", kKnockdown, "--rules", "standard," + file, "--trials", "5", "--out", scratch.path("run")})
            .status == 0);
  CHECK_THAT(run_command({"report", scratch.path("found"), "--format", "markdown"}).out,
             Says("from 10 to 3"));

  scratch.write("found/tuned.toml", "extends = 'revised'  # mine\n");
  CHECK_THAT(search("death rate at most 30%").err, Says("tuned.toml: is not a file that Respite wrote"));
  CHECK_THAT(input::read_file(file), Says("mine"));
}

TEST_CASE("a tuned scale is sought around the scenario's own, and told beside it") {
  const ScratchFolder scratch;
  const Ran ran = run_command({"tune", "tests/cases/reference-fight.toml", "--rules", "standard,standard",
                               "--set", "stage.1.steps.1.fight=easy", "--set", "encounters.scale=2",
                               "--metric", "hp_left", "--trials", "60", "--out", scratch.path("out")});
  CHECK_THAT(input::read_file(scratch.path("out/tune_points.csv")), Says("\n1,") && Says("\n3,"));
  CHECK_THAT(run_command({"report", scratch.path("out"), "--format", "markdown"}).out,
             Says("As written the setting is 2, so this is"));
}
