// Whether a rule set is deadlier than the baseline, for the party as played and for each tier.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/content/figure.hpp"
#include "reports/content/run.hpp"

namespace respite::reports {

/// The difference from the baseline in a metric.
using Differences = std::function<Estimate(std::string_view metric)>;

/// "deadlier" or "less deadly"; "harsher" or "gentler", if that is clear only once the maimed are counted;
/// "mixed"; or "no clear difference".
std::string verdict_on(const Differences& difference);
/// For the party as played.
std::string verdict_on(const Run& run, const std::string& rules);

/// A table of verdicts, and a chart of the characters lost.
Section verdict_section(const Run& run);

/// Whether the results hold a sweep over several levels.
bool has_tiers(const Run& run);

}  // namespace respite::reports
