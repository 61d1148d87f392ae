#pragma once

#include <string>
#include <string_view>

#include "sim/cli/command.hpp"

namespace respite::cli {

/// Throws bad input with the nearest name.
const Command& find_command(std::string_view name);

/// "respite run [SCENARIO] [OPTIONS]"
std::string usage(const Command& command);

/// "--trials N"
std::string usage(const CommandOption& option);

/// What the option does, with its choices and whether it may be repeated.
std::string help(const CommandOption& option);
std::string help(const Command& command);
std::string program_help();

}  // namespace respite::cli
