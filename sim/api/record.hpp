// A run.json that is given in place of a scenario, or read for its report.
#pragma once

#include <string>

#include "sim/input/node.hpp"

namespace respite::api {

/// The record that is named as a scenario, or a nothing. Throws bad input for a misspelt key.
input::Node record_to_repeat(const std::string& scenario);

/// The command that made a record: "sweep".
std::string command_of(const input::Node& record);

/// "version 0.1.0" if a program that plays differently made the record, or "" if this one did.
std::string other_maker(const input::Node& record);

/// Throws bad input for a key that no record has. Another version may have keys of its own.
void check_keys_of(const input::Node& record);

}  // namespace respite::api
