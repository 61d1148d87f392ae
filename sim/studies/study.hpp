// What the studies share. Each is edits to a subject's documents, followed by the ordinary paired run.
#pragma once

#include <cstdint>
#include <string_view>

#include "sim/harness/experiment.hpp"
#include "sim/harness/findings.hpp"
#include "sim/studies/axis.hpp"

namespace respite::studies {

using harness::Findings;
using harness::Metric;
using harness::Subject;
using harness::Workers;

inline constexpr std::uint64_t kDefaultTrials = 2000;
inline constexpr std::string_view kDefaultMetric = "death_rate";

/// The subject with only its baseline and the rule set after it. Throws `input::BadInput` if it has but one.
Subject first_pair(const Subject& subject, std::string_view study);

/// Throws `input::BadInput` if the subject has nothing for the metric to measure.
void check_applies(const Metric& metric, const Subject& subject);

/// Between neighbouring whole numbers, as in 0..1, fractions are meant if the setting takes them.
bool only_whole(const Subject& subject, const SettingRange& range);

}  // namespace respite::studies
