#pragma once

#include "sim/studies/study.hpp"

namespace respite::studies {

/// Tells one trial under each rule set, and marks where the stories part: replay.csv.
Findings replay(const Subject& subject, std::uint64_t trial);

}  // namespace respite::studies
