// Each command is defined in the file of its name.
#pragma once

#include "sim/cli/command.hpp"

namespace respite::cli {

Command balance_command();
Command bench_command();
Command check_command();
Command classes_command();
Command completion_command();
Command explain_command();
Command help_command();
Command init_command();
Command list_command();
Command import_command();
Command manual_command();
Command replay_command();
Command report_command();
Command run_command();
Command schema_command();
Command sensitivity_command();
Command show_command();
Command sweep_command();
Command tune_command();

}  // namespace respite::cli
