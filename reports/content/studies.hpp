// What explain, sensitivity, tune and replay say.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "reports/content/figure.hpp"
#include "reports/content/run.hpp"

namespace respite::reports {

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

/// One trial, told under one rule set.
struct Story {
  std::string trial;
  std::string rules;
  std::vector<std::string> lines;
  std::optional<std::size_t> parting;  ///< The first line that differs under another rule set.
};

std::vector<Story> stories(const Run& run);
std::vector<Finding> replay_findings(const std::vector<Story>& told);

}  // namespace respite::reports
