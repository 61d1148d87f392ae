// A command line as the text that a record keeps, and back.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "sim/api/arguments.hpp"
#include "sim/harness/findings.hpp"

namespace respite::api {

/// Options that stand for a `--set`. The party comes before its level, so that each refines those before it.
inline constexpr std::array<std::string_view, 5> kShortCuts{"edition", "party", "level", "days", "quality"};

/// Whether what the option does is all in a record's seed, scenario and rule sets.
bool decides_subject(std::string_view option);

harness::Invocation invocation_of(const Arguments& arguments);

/// The options of a command line that `invocation_of` wrote.
decltype(Arguments::options) options_in(std::string_view line);

}  // namespace respite::api
