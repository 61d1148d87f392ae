// The counters that rule sets declare. Each plan has its own order of them, so they are matched by name.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sim/expedition/outcome.hpp"
#include "sim/scenario/plan.hpp"
#include "sim/stats/moments.hpp"

namespace respite::harness {

using Counters = std::vector<scenario::CounterName>;

std::optional<std::size_t> position_of(std::string_view name,
                                       std::span<const scenario::CounterName> counters);

/// Adds those whose names are new.
void add_counters(Counters& all, std::span<const scenario::CounterName> more);
/// Once each, as they are first named.
Counters counters_of(std::span<const scenario::Plan> plans);

/// Whether the trials of one would serve for the other in every metric.
bool scores_alike(const scenario::Plan& a, const scenario::Plan& b);
/// Whether they have counters of the same names.
bool counts_alike(const scenario::Plan& a, const scenario::Plan& b);

/// A party's sums, in the order of its plan's counters.
using CounterSums = std::array<stats::Value, kMaxCounters>;

inline CounterSums sum_counters(std::span<const expedition::MemberState> party) {
  CounterSums sums{};
  for (const expedition::MemberState& member : party) {
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += static_cast<stats::Value>(member.counters[i]);
  }
  return sums;
}

}  // namespace respite::harness
