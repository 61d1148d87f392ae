// Writing a file so that a failure at any point leaves the one before it whole.
#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <functional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace respite::cli {

/// Throws `cannot write PATH: CAUSE` as a std::system_error, as everything here does.
[[noreturn]] void cannot_write(const std::filesystem::path& path,
                               std::error_code cause = {errno, std::generic_category()});

/// The new text of a file, on disk under a hidden name until `commit`.
class Draft {
 public:
  /// Takes the permissions of the `target`, if there is one.
  Draft(std::filesystem::path target, const std::function<void(std::ostream&)>& write);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  /// Waits until the disk has it. Drafts that are all made first reach the disk together.
  void settle();
  /// Once settled, takes the place of whatever has the target's name.
  void commit();
  [[nodiscard]] const std::filesystem::path& path() const { return hidden_; }

  /// Throws unless a file can be written in `folder`. Leaves nothing behind.
  static void probe(const std::filesystem::path& folder);

 private:
  std::filesystem::path target_;
  std::filesystem::path hidden_;
  bool settled_ = false;
  bool committed_ = false;
};

/// The text of a file that is too long for memory. It waits on disk with no name, so it needs no lock and
/// leaves nothing behind, however the program ends.
class Spool {
 public:
  /// It waits in `folder`; errors name the `target`.
  Spool(const std::filesystem::path& folder, std::filesystem::path target);

  void add(std::string_view text);
  void copy_to(std::ostream& out);
  [[nodiscard]] std::string name() const { return target_.filename().string(); }

 private:
  std::filesystem::path target_;
  std::fstream file_;
};

/// Keeps two commands from mixing their files. Drafts are made only by whoever holds it.
class FolderLock {
 public:
  /// While another holds it, `keep_waiting` is asked again and again, and told whether that is the first
  /// time.
  FolderLock(std::filesystem::path folder, const std::function<bool(bool first)>& keep_waiting);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  [[nodiscard]] bool held() const { return held_; }
  /// Removes the drafts that a killed command left: of any file, or of those `names` if it was version 0.1.0.
  void clear_drafts(const std::vector<std::string>& names) const;

 private:
  std::filesystem::path folder_;
  int descriptor_;
  bool held_ = false;
};

/// Puts the folder's new names on disk.
void sync_folder(const std::filesystem::path& folder);

}  // namespace respite::cli
