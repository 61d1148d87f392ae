#include "sim/harness/folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <functional>
#include <optional>
#include <system_error>
#include <utility>

#include "reports/csv.hpp"
#include "reports/report.hpp"
#include "sim/input/formats.hpp"

namespace respite::harness {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, std::error_code cause = {errno, std::generic_category()}) {
  throw std::system_error(cause, fmt::format("cannot write {}", path.string()));
}

/// The new text of a file, kept under a hidden name until `commit`.
class Draft {
 public:
  Draft(fs::path target, std::string_view text)
      : Draft(std::move(target), [text](std::ostream& file) { file << text; }) {}
  Draft(fs::path target, const std::function<void(std::ostream&)>& write)
      : target_(std::move(target)),
        hidden_(target_.parent_path() / fmt::format(".{}.{}.new", target_.filename().string(), getpid())) {
    if (fs::is_directory(target_)) fail(target_, std::make_error_code(std::errc::is_a_directory));
    std::ofstream file(hidden_, std::ios::binary);
    write(file);
    file.close();
    if (file) return;
    const std::error_code cause(errno, std::generic_category());
    discard();
    fail(target_, cause);
  }
  Draft(Draft&& other) noexcept
      : target_(std::move(other.target_)), hidden_(std::exchange(other.hidden_, {})) {}
  ~Draft() { discard(); }

  void commit() {
    std::error_code error;
    fs::rename(hidden_, target_, error);
    if (error) fail(target_, error);
  }

 private:
  void discard() {
    std::error_code ignored;
    fs::remove(hidden_, ignored);
  }

  fs::path target_;
  fs::path hidden_;
};

/// Keeps two runs that end at once from mixing their files.
class FolderLock {
 public:
  explicit FolderLock(const fs::path& folder) : descriptor_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
    flock(descriptor_, LOCK_EX);
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { close(descriptor_); }

 private:
  int descriptor_;
};

std::vector<fs::path> earlier_tables(const fs::path& folder) {
  std::vector<fs::path> tables;
  try {
    const input::Node record = input::read_document(folder / kRecordFile);
    for (const input::Node& listed : record["files"].items()) {
      const fs::path name = listed.text();
      if (name == name.filename() && name.extension() == ".csv") tables.push_back(name);
    }
  } catch (const input::BadInput&) {
    return {};  // With no record, nothing here is known to be ours.
  }
  return tables;
}

}  // namespace

void replace_file(const fs::path& path, std::string_view text) { Draft(path, text).commit(); }

std::vector<std::string> file_names(const reports::Results& results) {
  std::vector<std::string> names;
  names.reserve(results.tables.size() + 2);
  for (const auto& [name, table] : results.tables) names.push_back(name + ".csv");
  names.emplace_back(kReportFile);
  names.emplace_back(kRecordFile);
  return names;
}

ResultsFolder::ResultsFolder(fs::path path) : path_(std::move(path)) {
  fs::path nearest = fs::absolute(path_);
  std::error_code ignored;
  while (!fs::exists(fs::symlink_status(nearest, ignored))) nearest = nearest.parent_path();
  try {
    const Draft probe(nearest / kRecordFile, "\n");
  } catch (const std::system_error& error) {
    fail(path_, error.code());
  }
}

void ResultsFolder::create() const {
  std::error_code error;
  fs::create_directories(path_, error);
  if (error) fail(path_, error);
}

void ResultsFolder::write(const reports::Results& results, Workers& workers) const {
  create();
  std::vector<std::function<Draft()>> writers{
      [&] { return Draft(path_ / kReportFile, reports::html_report(results)); }};
  for (const auto& table : results.tables) {
    writers.emplace_back([&] {
      return Draft(path_ / (table.first + ".csv"),
                   [&](std::ostream& file) { write_csv(file, table.second); });
    });
  }
  writers.emplace_back([&] { return Draft(path_ / kRecordFile, results.run_json); });
  std::vector<std::optional<Draft>> drafts(writers.size());
  workers.for_all(writers.size(), [&](std::size_t file) { drafts[file].emplace(writers[file]()); });

  const FolderLock lock(path_);
  for (const fs::path& name : earlier_tables(path_)) {
    if (!results.tables.contains(name.stem().string())) fs::remove(path_ / name);
  }
  for (std::optional<Draft>& draft : drafts) draft->commit();
}

}  // namespace respite::harness
