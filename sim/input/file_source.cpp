#include "sim/input/file_source.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <utility>

namespace respite::input {
namespace {

namespace fs = std::filesystem;

thread_local const FileSource* chosen = nullptr;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

class Disk : public FileSource {
 public:
  [[nodiscard]] std::string read(const std::string& path, std::size_t most) const override {
    const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rb"));
    if (!file) throw std::system_error(errno, std::generic_category());
    std::string bytes;
    std::array<char, 16384> buffer{};
    while (const std::size_t count =
               std::fread(buffer.data(), 1, std::min(buffer.size(), most - bytes.size()), file.get())) {
      bytes.append(buffer.data(), count);
    }
    if (std::ferror(file.get()) != 0) throw std::system_error(errno, std::generic_category());
    return bytes;
  }

  [[nodiscard]] std::error_code why_absent(const std::string& path) const override {
    std::error_code error;
    return fs::is_directory(path, error) ? std::make_error_code(std::errc::is_a_directory) : error;
  }

  [[nodiscard]] bool is_file(const std::string& path) const override {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
  }

  [[nodiscard]] std::string identity(const std::string& path) const override {
    std::error_code ignored;
    return fs::weakly_canonical(path, ignored).string();
  }
};

}  // namespace

const FileSource& disk() {
  static const Disk kDisk;
  return kDisk;
}

ServedFiles::ServedFiles(Serve serve) : serve_(std::move(serve)) {}

std::string ServedFiles::read(const std::string& path, std::size_t most) const {
  std::optional<std::string> bytes = serve_(identity(path));
  if (!bytes) throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
  bytes->resize(std::min(bytes->size(), most));
  return *std::move(bytes);
}

std::error_code ServedFiles::why_absent(const std::string& path) const {
  return is_file(path) ? std::error_code() : std::make_error_code(std::errc::no_such_file_or_directory);
}

bool ServedFiles::is_file(const std::string& path) const { return serve_(identity(path)).has_value(); }

std::string ServedFiles::identity(const std::string& path) const {
  return fs::path(path).lexically_normal().string();
}

const FileSource& no_files() {
  static const ServedFiles kNone([](const std::string& /*path*/) { return std::nullopt; });
  return kNone;
}

const FileSource& files() { return chosen != nullptr ? *chosen : disk(); }

ReadingFrom::ReadingFrom(const FileSource& source) : outer_(std::exchange(chosen, &source)) {}

ReadingFrom::~ReadingFrom() { chosen = outer_; }

}  // namespace respite::input
