#include "sim/api/results.hpp"

#include "reports/csv.hpp"
#include "reports/report.hpp"
#include "sim/api/checksum.hpp"
#include "sim/harness/result_files.hpp"
#include "sim/input/formats.hpp"

namespace respite::api {

std::string report(const reports::Results& results, ReportFormat format) {
  if (format == ReportFormat::brief) return reports::brief_report(results);
  if (format == ReportFormat::markdown) return reports::markdown_report(results);
  return format == ReportFormat::terminal ? reports::terminal_report(results) : reports::html_report(results);
}

Texts files_of(const reports::Results& results) {
  const std::vector<std::string> names = harness::file_names(results);
  Texts files;
  std::vector<std::string> checksums;
  for (const auto& [name, table] : results.tables) {
    const std::string& text = files[names[checksums.size()]] = reports::to_csv(table);
    checksums.push_back(checksum_of_text(text));
  }
  for (const auto& [name, text] : results.texts) checksums.push_back(checksum_of_text(files[name] = text));
  files.emplace(harness::kReportFile, sealed_report(report(results, ReportFormat::html)));
  files.emplace(harness::kRecordFile,
                sealed_record(input::parse_json(results.run_json, harness::kRecordFile), names, checksums));
  return files;
}

std::string sealed_record(input::Node record, const std::vector<std::string>& names,
                          const std::vector<std::string>& checksums) {
  // The seal must come last.
  input::Node sent = record["checksums"];
  record.erase("checksums");
  input::Node& listed = record.set("checksums", std::move(sent));
  for (std::size_t file = 0; file < checksums.size(); ++file) listed.set(names[file], checksums[file]);
  listed.set(harness::kRecordFile, kBlankSeal);
  return sealed(input::to_json(record));
}

}  // namespace respite::api
