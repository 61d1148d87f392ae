// Results as reports and as files, and back from files.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/core/named_enum.hpp"
#include "reports/results.hpp"
#include "sim/api/host.hpp"
#include "sim/input/node.hpp"

namespace respite::api {

RESPITE_NAMED_ENUM(ReportFormat, html, markdown, terminal, brief)

/// Throws `reports::BadResults` for stored results that are not what the program wrote.
std::string report(const reports::Results& results, ReportFormat format);

/// By the name of a file.
using Texts = std::map<std::string, std::string>;

/// The tables, report.html and run.json, to the byte as the command line writes them.
Texts files_of(const reports::Results& results);

/// That run.json, from the results' own, their `file_names`, and the checksums of those that bear no seal.
std::string sealed_record(input::Node record, const std::vector<std::string>& names,
                          const std::vector<std::string>& checksums);

/// Reads only the tables that run.json lists, so that nothing else in the folder passes for part of the run.
/// The results warn of those that have been edited. Throws `input::BadInput`.
reports::Results open_results(const std::string& folder, const Host& host);

/// For `report` alone: the summaries of two stored runs side by side, with what differed in their set-up.
/// Throws `input::BadInput`.
reports::Results open_two_runs(const std::string& first, const std::string& second, const Host& host);

}  // namespace respite::api
