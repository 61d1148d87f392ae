#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace respite::input {

inline constexpr std::size_t kMaxBytesInAll = std::size_t{64} << 20U;

/// Any file can name others. While a log lives, it notes each that `read_file` opens on this thread, and
/// holds them together to `kMaxBytesInAll`.
class FileLog {
 public:
  FileLog();
  FileLog(const FileLog&) = delete;
  FileLog& operator=(const FileLog&) = delete;
  ~FileLog();

  /// As they were named, in order, once for each reading.
  [[nodiscard]] const std::vector<std::string>& paths() const { return notes_->paths; }

  struct Notes {
    std::vector<std::string> paths;
    std::size_t bytes = 0;
  };

 private:
  std::unique_ptr<Notes> notes_;
  Notes* outer_;
};

}  // namespace respite::input
