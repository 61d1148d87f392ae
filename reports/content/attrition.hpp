// What the tables by fight, at dusk and by character say, and the study of the classes.
#pragma once

#include <vector>

#include "reports/content/figure.hpp"
#include "reports/content/run.hpp"

namespace respite::reports {

/// The deadliest fight, if the trials can tell it from the others.
std::vector<Finding> attrition_findings(const Run& run);
Section attrition_section(const Run& run);

std::vector<Finding> classes_findings(const Run& run);
/// A row for each class, the worst off first.
Grid class_places(const Run& run);
Section classes_section(const Run& run);

}  // namespace respite::reports
