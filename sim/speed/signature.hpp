// A fingerprint of behaviour, by which to tell that a faster build still plays the same game.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sim/harness/workers.hpp"
#include "sim/speed/workload.hpp"

namespace respite::speed {

inline constexpr std::uint64_t kSignatureTrials = 50;

/// Every class at four levels against drawn monsters, and planned and harsh expeditions, under both
/// `standard` and `revised`.
std::vector<Workload> signature_workloads();

/// Sixteen hexadecimal digits, from whole numbers that the first `kSignatureTrials` of each workload end
/// with.
std::string signature(std::span<const Workload> workloads, harness::Workers& workers);

}  // namespace respite::speed
