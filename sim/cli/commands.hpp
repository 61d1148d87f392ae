// Each command is defined in the file of its name.
#pragma once

#include "sim/cli/command.hpp"

namespace respite::cli {

Command completion_command();
Command help_command();
Command manual_command();
Command report_command();

}  // namespace respite::cli
