#include "sim/harness/result_files.hpp"

namespace respite::harness {

std::vector<std::string> file_names(const std::vector<std::string>& tables) {
  std::vector<std::string> names;
  names.reserve(tables.size() + 2);
  for (const std::string& table : tables)
    names.push_back(table.find('.') == std::string::npos ? table + ".csv" : table);
  names.emplace_back(kReportFile);
  names.emplace_back(kRecordFile);
  return names;
}

std::vector<std::string> file_names(const reports::Results& results) {
  std::vector<std::string> tables;
  tables.reserve(results.tables.size());
  for (const auto& [name, table] : results.tables) tables.push_back(name);
  for (const auto& [name, text] : results.texts) tables.push_back(name);
  return file_names(tables);
}

}  // namespace respite::harness
