// What a sweep says.
#pragma once

#include <string>
#include <vector>

#include "reports/content/figure.hpp"
#include "reports/content/run.hpp"

namespace respite::reports {

std::vector<Finding> sweep_findings(const Run& run);

/// `metric` along the main varied key for each rule set, with a view for each value of the other keys.
Chart sweep_levels(const Run& run, const std::string& metric);
/// The difference in `metric` by the main key and the other keys, with a view for each variant.
Chart sweep_differences(const Run& run, const std::string& metric);

/// With three keys or more, the differences or else the levels: one key across, and the others down the side.
Grid sweep_crosstab(const Run& run, const std::string& metric);
/// The tiers and the steps along each key. Some may have no rows.
std::vector<Figure> sweep_summaries(const Run& run, const Metric& metric);

Section sweep_section(const Run& run);

}  // namespace respite::reports
