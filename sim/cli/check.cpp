#include "sim/api/check.hpp"

#include <ostream>

#include "sim/cli/commands.hpp"
#include "sim/cli/outside.hpp"
#include "text/characters.hpp"

namespace respite::cli {
namespace {

Exit run_check(const Arguments& arguments, const Console& console) {
  const api::Checked checked = api::check(arguments.operands, {.files = &input::disk()});
  std::string_view gap;
  for (const api::CheckedFile& file : checked.files) {
    if (!file.files_read.empty()) name_outside_files(file.files_read, file.files_read.front(), console.err);
    if (!file.reading) continue;
    console.out << gap << terminal_safe(file.name) << ": " << *file.reading;
    gap = "\n";
  }
  for (const input::Problem& warning : checked.problems.warnings()) {
    console.err << "respite: warning: " << to_string(warning) << '\n';
  }
  checked.problems.throw_if_any();
  return Exit::done;
}

}  // namespace

Command check_command() {
  return {.name = "check",
          .summary = "Report every problem in a file, or print what it says",
          .description =
              "Reads each scenario, rule set or file of creatures, with the files that it names. Plays "
              "nothing and "
              "writes nothing.",
          .operands = {"FILE...", 1, Operands::kMany},
          .examples = {{"respite check scenario.toml house-rules.toml", "Check both before a long run."}},
          .run = run_check};
}

}  // namespace respite::cli
