#pragma once

#include <filesystem>
#include <iosfwd>

#include "reports/results.hpp"

namespace respite::cli {

/// Only the tables that run.json lists, so that nothing else in the folder passes for part of the run. Says
/// on `err` which have been edited. Throws bad input.
reports::Results read_results(const std::filesystem::path& folder, std::ostream& err);

}  // namespace respite::cli
