// What two stored runs say, side by side. They stand in the place of rule sets: the first is the baseline.
#pragma once

#include <vector>

#include "reports/content/figure.hpp"
#include "reports/content/run.hpp"

namespace respite::reports {

std::vector<Finding> two_runs_findings(const Run& run);
/// A row for each rule set and metric: the few of a first look, or all.
Grid two_runs_figures(const Run& run, bool all);
Section two_runs_section(const Run& run);

}  // namespace respite::reports
