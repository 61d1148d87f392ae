// Each command is defined in the file of its name.
#pragma once

#include "sim/cli/command.hpp"

namespace respite::cli {

Command help_command();
Command report_command();

}  // namespace respite::cli
