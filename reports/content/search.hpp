// What `tune` says when it has goals: the rule that it found, or the play.
#pragma once

#include <vector>

#include "reports/content/figure.hpp"
#include "reports/content/run.hpp"

namespace respite::reports {

Unit unit_of_goal(const Run& run, const Row& goal);

std::vector<Finding> search_findings(const Run& run);
Section search_section(const Run& run);

std::vector<Finding> players_findings(const Run& run);
Section players_section(const Run& run);

/// From a table of goals: a row for each goal and condition, and a column for each option.
Figure goals_figure(const Run& run, const Table& goals);

}  // namespace respite::reports
