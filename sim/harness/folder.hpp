// Writing results so that a failure at any point leaves the earlier ones whole.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "reports/results.hpp"
#include "sim/harness/workers.hpp"

namespace respite::harness {

inline constexpr std::string_view kRecordFile = "run.json";
inline constexpr std::string_view kReportFile = "report.html";

/// Writes beside `path`, then renames. Throws std::system_error and leaves `path` as it was.
void replace_file(const std::filesystem::path& path, std::string_view text);

/// The names of the files that `ResultsFolder::write` makes from these tables.
std::vector<std::string> file_names(const reports::Results& results);

class ResultsFolder {
 public:
  /// Throws std::system_error unless results could be written there. Leaves nothing behind.
  explicit ResultsFolder(std::filesystem::path path);

  /// Makes the folder, if it is not there.
  void create() const;

  /// Writes the tables, run.json and report.html. Only when all are on disk do they take the place of the
  /// files that the earlier run.json lists. Nothing else in the folder is touched.
  void write(const reports::Results& results, Workers& workers) const;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace respite::harness
