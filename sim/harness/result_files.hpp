// The names of the files that hold some results.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reports/results.hpp"

namespace respite::harness {

inline constexpr std::string_view kRecordFile = "run.json";
inline constexpr std::string_view kReportFile = "report.html";
/// It can be far too large to hold, so it goes from the trials to the host, and no report reads it.
inline constexpr std::string_view kTrialsFile = "trials.csv";

/// A file for each table, then the texts (whose names have a dot), then the report, then the record.
std::vector<std::string> file_names(const std::vector<std::string>& tables);
std::vector<std::string> file_names(const reports::Results& results);

}  // namespace respite::harness
