#pragma once

#include <cstdint>
#include <limits>

#include "sim/studies/study.hpp"

namespace respite::studies {

inline constexpr std::uint64_t kEveryFight = std::numeric_limits<std::uint64_t>::max();

/// Tells one trial under each rule set, and marks where the stories part: replay.csv. Its reports unfold
/// `fight`, unless that is 0; throws `input::BadInput` if no story has it. There are no tables once `abandon`
/// is set.
Findings replay(const Subject& subject, std::uint64_t trial, const std::atomic<bool>* abandon = nullptr,
                std::uint64_t fight = 0);

}  // namespace respite::studies
