#include "sim/cli/commands.hpp"

namespace respite::cli {

const std::vector<Command>& commands() {
  static const std::vector<Command> kCommands{
      report_command(), import_command(), completion_command(), manual_command(), help_command(),
  };
  return kCommands;
}

}  // namespace respite::cli
