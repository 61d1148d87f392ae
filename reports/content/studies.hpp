// What explain, sensitivity and tune say.
#pragma once

#include <string>
#include <vector>

#include "reports/content/figure.hpp"
#include "reports/content/run.hpp"

namespace respite::reports {

/// "Long rest dice"
std::string clause_label(const std::string& clause);
std::vector<Finding> explain_findings(const Run& run);
/// A row for each group and clause, and a column for each of the study's metrics.
Grid clause_shares(const Run& run);
Section explain_section(const Run& run);

std::vector<Finding> sensitivity_findings(const Run& run);
/// The changes that moved the answer by more than noise, the largest first; then, if asked, the others.
Grid sensitivity_ranking(const Run& run, const std::string& metric, bool with_noise);
Section sensitivity_section(const Run& run);

std::vector<Finding> tune_findings(const Run& run);
Section tune_section(const Run& run);

}  // namespace respite::reports
