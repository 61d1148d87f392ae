// Writing results so that nothing is lost: not earlier results, not a user's own files, and not these.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "reports/results.hpp"
#include "sim/cli/draft.hpp"
#include "sim/cli/progress_bar.hpp"
#include "sim/harness/workers.hpp"

namespace respite::cli {

/// Where things went.
struct Saved {
  std::filesystem::path path;
  std::filesystem::path kept;  ///< The folder that earlier results were moved to, if any were.
  std::string obstacle;        ///< Why `path` is not the one that was asked for, if it is not.
};

/// Which earlier results are kept.
enum class Keep : std::uint8_t {
  all,
  /// All but those that the same command finished and nobody has edited, if the new ones are finished too.
  others,
};

class ResultsFolder {
 public:
  /// Throws std::system_error unless results could be written there, and `input::BadInput` if a file of the
  /// user's is in the way of the `tables` that are expected. Leaves nothing behind.
  explicit ResultsFolder(std::filesystem::path path, Keep keep = Keep::all,
                         const std::vector<std::string>& tables = {});

  /// Takes the next piece of trials.csv, for `write` to put with the other files.
  void add_trials(std::string_view text);

  /// Writes the tables, run.json and report.html. Only when all are on disk do they take the place of the
  /// earlier results. If a file is in the way by now, or the workers are stopped while another program has
  /// the folder locked, they go to a new folder inside it.
  Saved write(const reports::Results& results, harness::Workers& workers, ProgressBar& progress) const;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  Keep keep_;
  std::unique_ptr<Spool> trials_;
};

/// Writes a report in place of nothing, or of one that Respite wrote. Throws `input::BadInput` for anything
/// else that has the name.
Saved write_report(const std::filesystem::path& path, std::string text, ProgressBar& progress);

}  // namespace respite::cli
