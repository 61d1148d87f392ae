// A run.json that is given in place of a scenario, or read for its report.
#pragma once

#include <string>
#include <vector>

#include "sim/cli/command.hpp"
#include "sim/input/node.hpp"

namespace respite::cli {

/// The record that the command names as its scenario, or a nothing. Throws bad input for a misspelt key.
input::Node record_to_repeat(const Arguments& arguments);

/// Adds the record's seed and, if the same command made it, whatever that was asked and this one is not.
Arguments with_recorded_options(Arguments arguments, const input::Node& record);

/// "version 0.1.0" if a program that plays differently made the record, or "" if this one did.
std::string other_maker(const input::Node& record);

/// Throws bad input for a key that no record has. Another version may have keys of its own.
void check_keys_of(const input::Node& record);

}  // namespace respite::cli
