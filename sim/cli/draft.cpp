#include "sim/cli/draft.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <thread>
#include <utility>

namespace respite::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDraftEnding = ".respite-draft";

fs::path hidden_name(const fs::path& target) {
  return target.parent_path() / fmt::format(".{}.{}{}", target.filename().string(), getpid(), kDraftEnding);
}

/// `.NAME.PID.ENDING`
bool is_draft(const fs::path& file, const std::vector<std::string>& names) {
  const std::string pid = file.stem().extension().string();
  const std::string name = file.stem().stem().string();
  if (!name.starts_with('.') || pid.size() < 2 || pid.find_first_not_of("0123456789", 1) != std::string::npos)
    return false;
  return file.extension() == kDraftEnding ||
         (file.extension() == ".new" && std::ranges::count(names, name.substr(1)) > 0);
}

void discard(const fs::path& file) {
  std::error_code ignored;
  fs::remove(file, ignored);
}

/// Some file systems have nothing to sync, and say so with EINVAL.
bool sync(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool synced = fsync(descriptor) == 0 || errno == EINVAL;
  return close(descriptor) == 0 && synced;
}

/// Only a hint: `sync` finds any failure.
void begin_to_sync(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
  close(descriptor);
}

}  // namespace

void cannot_write(const fs::path& path, std::error_code cause) {
  throw std::system_error(cause, fmt::format("cannot write {}", path.string()));
}

Draft::Draft(fs::path target, const std::function<void(std::ostream&)>& write)
    : target_(std::move(target)), hidden_(hidden_name(target_)) {
  try {
    std::ofstream file(hidden_, std::ios::binary);
    if (!file) cannot_write(target_);
    std::error_code ignored;
    if (const fs::file_status before = fs::status(target_, ignored); fs::is_regular_file(before))
      fs::permissions(hidden_, before.permissions() | fs::perms::owner_read, ignored);
    write(file);
    file.close();
    if (!file) cannot_write(target_);
    begin_to_sync(hidden_);
  } catch (...) {
    discard(hidden_);
    throw;
  }
}

Draft::~Draft() {
  if (!committed_) discard(hidden_);
}

void Draft::settle() {
  if (!settled_ && !sync(hidden_)) cannot_write(target_);
  settled_ = true;
}

void Draft::commit() {
  settle();
  std::error_code error;
  fs::rename(hidden_, target_, error);
  if (error) cannot_write(target_, error);
  committed_ = true;
}

void Draft::probe(const fs::path& folder) {
  const fs::path hidden = hidden_name(folder / "probe");
  discard(hidden);
  const bool written = static_cast<bool>(std::ofstream(hidden) << '\n' << std::flush);
  const std::error_code cause(errno, std::generic_category());
  discard(hidden);
  if (!written) cannot_write(folder, cause);
}

Spool::Spool(const fs::path& folder, fs::path target) : target_(std::move(target)) {
  const fs::path hidden = hidden_name(folder / "spool");
  discard(hidden);
  file_.open(hidden, std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
  if (!file_) cannot_write(target_);
  discard(hidden);
}

void Spool::add(std::string_view text) {
  if (!(file_ << text)) cannot_write(target_);
}

void Spool::copy_to(std::ostream& out) {
  file_.clear();
  if (!file_.flush() || !file_.seekg(0)) cannot_write(target_);
  std::string chunk(std::size_t{1} << 20, '\0');
  while (file_ && out) out.write(chunk.data(), file_.read(chunk.data(), std::ssize(chunk)).gcount());
  if (file_.bad()) cannot_write(target_);
}

FolderLock::FolderLock(fs::path folder, const std::function<bool(bool)>& keep_waiting)
    : folder_(std::move(folder)), descriptor_(open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ < 0) cannot_write(folder_);
  // On a file system with no locks, nobody else holds one.
  for (bool first = true; flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; first = false) {
    if (!keep_waiting(first)) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  held_ = true;
}

FolderLock::~FolderLock() { close(descriptor_); }

void FolderLock::clear_drafts(const std::vector<std::string>& names) const {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    if (is_draft(entry.path().filename(), names)) discard(entry.path());
  }
}

void sync_folder(const fs::path& folder) {
  if (!sync(folder)) cannot_write(folder);
}

}  // namespace respite::cli
