#pragma once

#include <filesystem>

#include "reports/results.hpp"

namespace respite::cli {

/// Only the tables that run.json lists, so that nothing else in the folder passes for part of the run. Warns
/// of those that have been edited. Throws bad input.
reports::Results read_results(const std::filesystem::path& folder);

}  // namespace respite::cli
