// What the results of a plain run say.
#pragma once

#include <string>
#include <vector>

#include "reports/content/figure.hpp"
#include "reports/content/run.hpp"

namespace respite::reports {

/// That the scenario is too easy or too hard to compare rule sets on, if it is. It goes before all else.
std::vector<Finding> saturation_findings(const Run& run);
/// Whether the rule is deadlier, with the deaths and losses behind that.
std::vector<Finding> verdict_findings(const Run& run);
/// Progress and downtime.
std::vector<Finding> pace_findings(const Run& run);
/// Expeditions completed, and parties wiped out.
std::vector<Finding> ending_findings(const Run& run);
std::vector<Finding> stalemate_findings(const Run& run);
/// Whether the verdict holds without the assumed risk of disease, where there is one.
std::vector<Finding> exposure_findings(const Run& run);

/// The sentence that goes with any figure among the living.
std::string shares_alive(const Run& run);

/// The metrics of a first look that the results hold.
std::vector<std::string> key_metrics(const Run& run);
/// A row for each metric: its level under each rule set, then each difference from the baseline.
Grid metrics_by_rules(const Run& run, const std::vector<std::string>& metrics);
/// A row for each rule set, for when there are many: from "summary", or from a table of differences.
Grid rules_by_metrics(const Run& run, std::string_view table, const std::vector<std::string>& metrics);

Section comparison_section(const Run& run);
Section days_section(const Run& run);
Section deaths_section(const Run& run);
Section healing_section(const Run& run);
Section recovery_section(const Run& run);

}  // namespace respite::reports
