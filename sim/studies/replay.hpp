#pragma once

#include "sim/studies/study.hpp"

namespace respite::studies {

/// Tells one trial under each rule set, and marks where the stories part: replay.csv. There are no
/// tables once `abandon` is set.
Findings replay(const Subject& subject, std::uint64_t trial, const std::atomic<bool>* abandon = nullptr);

}  // namespace respite::studies
