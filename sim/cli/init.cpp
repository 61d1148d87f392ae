#include <fmt/core.h>

#include <ostream>

#include "reports/terminal_text.hpp"
#include "sim/api/catalogue.hpp"
#include "sim/cli/commands.hpp"
#include "sim/cli/new_file.hpp"
#include "sim/input/fields.hpp"
#include "sim/input/text.hpp"

namespace respite::cli {
namespace {

using api::FileKind;

Exit run_init(const Arguments& arguments, const Console& console) {
  const std::vector<std::string>& words = arguments.operands;
  const bool only_file = words.size() == 1 && words[0].find_first_of("./") != std::string::npos;
  const FileKind kind = words.empty() || only_file ? FileKind::scenario : input::choose<FileKind>(words[0]);
  std::string path = kind == FileKind::scenario ? "scenario.toml" : "house-rules.toml";
  if (only_file || words.size() == 2) path = words.back();
  if (input::fold(path).ends_with(".json")) {
    throw input::BadInput(input::Place(path), "would be read as JSON; give it a name that ends in .toml");
  }

  create_file(path, api::starter(kind));
  console.out << fmt::format("Wrote {0}. Edit it, and then:\n  respite check {0}\n  respite run {1}{0}\n",
                             reports::terminal_safe(path),
                             kind == FileKind::rules ? "--rules standard,revised," : "");
  return Exit::done;
}

}  // namespace

Command init_command() {
  return {
      .name = "init",
      .summary = "Write a short commented scenario or rule set to start from",
      .description =
          "Writes scenario.toml, or house-rules.toml for a rule set, unless you name another file. It never "
          "overwrites one.",
      .operands = {"[scenario|rules] [FILE]", 0, 2},
      .examples = {{"respite init", "Write scenario.toml."},
                   {"respite init rules gentle.toml", "Write a rule set that extends the revised rules."}},
      .run = run_init};
}

}  // namespace respite::cli
