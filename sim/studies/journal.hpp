#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <string_view>
#include <vector>

namespace respite::studies {

/// The finished cells of a sweep, a line for each, so that neither Ctrl-C nor a kill loses them.
class Journal {
 public:
  using Figures = std::vector<double>;

  /// The file's name follows from `identity`, the text of all that decides the figures, so that a different
  /// sweep in the same folder neither reads nor spoils it. Each cell has `width` figures.
  Journal(const std::filesystem::path& folder, std::string_view identity, std::size_t width);

  /// By cell. A line that was cut short is passed over.
  [[nodiscard]] std::map<std::size_t, Figures> read() const;
  /// May be called from any thread. Throws std::system_error.
  void add(std::size_t cell, const Figures& figures);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  std::size_t width_;
  std::mutex writing_;
  std::ofstream file_;
};

}  // namespace respite::studies
