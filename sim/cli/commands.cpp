#include "sim/cli/commands.hpp"

namespace respite::cli {

const std::vector<Command>& commands() {
  static const std::vector<Command> kCommands{
      run_command(),     balance_command(),    sweep_command(),  explain_command(), sensitivity_command(),
      classes_command(), tune_command(),       replay_command(), list_command(),    show_command(),
      report_command(),  import_command(),     init_command(),   check_command(),   schema_command(),
      bench_command(),   completion_command(), manual_command(), help_command(),
  };
  return kCommands;
}

}  // namespace respite::cli
