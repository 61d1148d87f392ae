// The man page and shell completion.
#include <cstdlib>

#include "tests/sim/cli/run_command.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace respite::cli {
namespace {

using testing::run_command;

/// What bash offers at the end of `line`, in a folder that holds week.toml, as " one two ".
std::string offers(const std::string& line) {
  const testing::ScratchFolder folder;
  folder.write("here/week.toml", "");
  const std::string script =
      run_command({"completion", "bash"}).out + "cd \"$(dirname \"$0\")/here\"\nCOMP_WORDS=(" + line + R"()
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_respite respite "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
echo -n " ${COMPREPLY[*]} " > ../offers)";
  REQUIRE(std::system(("bash " + folder.write("try.sh", script)).c_str()) == 0);
  return folder.read("offers");
}

TEST_CASE("Bash completes commands, options, names and files") {
  CHECK(offers("respite compl") == " completion ");
  CHECK(offers("respite completion ''") == " bash zsh ");
  CHECK(offers("respite help man") == " manual ");
  CHECK(offers("respite run --tria") == " --trials ");
  CHECK(offers("respite run --trials ''") == "  ");
  CHECK(offers("respite run --rules grit") == " gritty-realism ");
  CHECK_THAT(offers("respite run ''"), Says(" ordinary-week ") && Says(" week.toml "));
}

TEST_CASE("The man page and zsh completion cover every command and option") {
  std::string page = run_command({"manual"}).out;
  std::erase(page, '\\');
  const std::string zsh = run_command({"completion", "zsh"}).out;
  for (const Command& command : commands()) {
    CHECK_THAT(page, Says(".SS &respite " + command.name));
    CHECK_THAT(zsh, Says("  " + command.name + ") _arguments"));
    for (const CommandOption& option : command.options) {
      CHECK_THAT(page, Says(".B &--" + option.name));
      CHECK_THAT(zsh, Says("--" + option.name + '['));
    }
  }
  CHECK_THAT(run_command({"completion", "bsh"}).err, Says("did you mean \"bash\"?"));
}

}  // namespace
}  // namespace respite::cli
