#include <ostream>

#include "sim/api/catalogue.hpp"
#include "sim/cli/commands.hpp"
#include "sim/input/fields.hpp"

namespace respite::cli {
namespace {

Exit run_schema(const Arguments& arguments, const Console& console) {
  console.out << api::json_schema(input::choose<api::FileKind>(arguments.operands[0]));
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
