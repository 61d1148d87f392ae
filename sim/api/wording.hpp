// A request from the words of a command, and back.
#pragma once

#include <string>

#include "sim/api/host.hpp"
#include "sim/api/request.hpp"

namespace respite::api {

/// If the scenario is a run.json, adds its seed and, if the same command made it, whatever that was asked and
/// this one is not. Throws `input::BadInput`.
Request request_from(Arguments arguments, const Host& host);

/// What was asked when this run.json was made. Throws `input::BadInput`.
Request request_to_repeat(const std::string& record, const Host& host);

/// Words that ask for the same.
Arguments arguments_of(const Request& request);

}  // namespace respite::api
