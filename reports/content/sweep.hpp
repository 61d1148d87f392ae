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

Section sweep_section(const Run& run);

}  // namespace respite::reports
