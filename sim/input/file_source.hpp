// Where named files come from: the disk, or whatever a program without one has instead.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <system_error>

namespace respite::input {

/// Any thread may ask.
class FileSource {
 public:
  FileSource() = default;
  FileSource(const FileSource&) = delete;
  FileSource& operator=(const FileSource&) = delete;
  virtual ~FileSource() = default;

  /// The file's first bytes, up to `most`. Throws std::system_error.
  [[nodiscard]] virtual std::string read(const std::string& path, std::size_t most) const = 0;
  /// Why there is nothing to read at the path, if there is not.
  [[nodiscard]] virtual std::error_code why_absent(const std::string& path) const = 0;
  /// A pipe can be read, but is no file, and has none beside it.
  [[nodiscard]] virtual bool is_file(const std::string& path) const = 0;
  /// The same for all paths to one file.
  [[nodiscard]] virtual std::string identity(const std::string& path) const = 0;
};

const FileSource& disk();

/// Files that a function hands over by name. It is asked for "a/b.toml", and never for "./a/../a/b.toml".
class ServedFiles : public FileSource {
 public:
  /// Gives nothing if there is no such file.
  using Serve = std::function<std::optional<std::string>(const std::string& path)>;

  explicit ServedFiles(Serve serve);

  [[nodiscard]] std::string read(const std::string& path, std::size_t most) const override;
  [[nodiscard]] std::error_code why_absent(const std::string& path) const override;
  [[nodiscard]] bool is_file(const std::string& path) const override;
  [[nodiscard]] std::string identity(const std::string& path) const override;

 private:
  Serve serve_;
};

const FileSource& no_files();

/// Any file can name others, at any depth, so the source is the thread's and is not handed from reader to
/// reader. It is the disk unless a `ReadingFrom` lives.
const FileSource& files();

class ReadingFrom {
 public:
  explicit ReadingFrom(const FileSource& source);
  ReadingFrom(const ReadingFrom&) = delete;
  ReadingFrom& operator=(const ReadingFrom&) = delete;
  ~ReadingFrom();

 private:
  const FileSource* outer_;
};

}  // namespace respite::input
