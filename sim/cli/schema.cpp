#include <ostream>

#include "sim/cli/commands.hpp"
#include "sim/cli/file_kind.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/schema.hpp"
#include "sim/rules/rule_set.hpp"
#include "sim/scenario/compiler.hpp"

namespace respite::cli {
namespace {

Exit run_schema(const Arguments& arguments, const Console& console) {
  const bool of_rules = file_kind(arguments.operands[0]) == FileKind::rules;
  console.out << input::to_json(
      input::with_shared_definitions(of_rules ? rules::rule_set_schema() : scenario::scenario_schema()));
  return Exit::done;
}

}  // namespace

Command schema_command() {
  return {.name = "schema",
          .summary = "Print the JSON Schema of scenarios or rule sets, for an editor",
          .operands = {"scenario|rules", 1, 1},
          .examples = {{"respite schema scenario > scenario.schema.json",
                        "Then begin a scenario with the line: #:schema ./scenario.schema.json"}},
          .run = run_schema};
}

}  // namespace respite::cli
