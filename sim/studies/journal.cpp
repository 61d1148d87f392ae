#include "sim/studies/journal.hpp"

#include <fmt/ranges.h>

#include <cerrno>
#include <charconv>
#include <system_error>

#include "sim/input/problems.hpp"
#include "sim/input/text.hpp"

namespace respite::studies {
namespace {

constexpr std::string_view kLineEnd = "end";

template <class Number>
bool parse(std::string_view word, Number& number) {
  return std::from_chars(word.data(), word.data() + word.size(), number).ec == std::errc{};
}

}  // namespace

Journal::Journal(const std::filesystem::path& folder, std::string_view identity, std::size_t width)
    : path_(folder / fmt::format(".sweep-{:016x}.unfinished", std::hash<std::string_view>{}(identity))),
      width_(width) {
  std::error_code ignored;
  const std::filesystem::file_status found = std::filesystem::symlink_status(path_, ignored);
  if (std::filesystem::exists(found) && !std::filesystem::is_regular_file(found))
    throw input::BadInput(input::Place(path_.string()), "is not a file that Respite wrote; move it away");
}

std::map<std::size_t, Journal::Figures> Journal::read() const {
  std::map<std::size_t, Figures> cells;
  std::ifstream file(path_);
  for (std::string line; std::getline(file, line);) {
    const std::vector<std::string_view> words = input::split(line, ' ');
    std::size_t cell = 0;
    bool whole = words.size() == width_ + 2 && words.back() == kLineEnd && parse(words.front(), cell);
    Figures figures(width_);
    for (std::size_t i = 0; whole && i < width_; ++i) whole = parse(words[i + 1], figures[i]);
    if (whole) cells[cell] = std::move(figures);
  }
  return cells;
}

void Journal::add(std::size_t cell, const Figures& figures) {
  // The newline comes first, to close any line that a kill left open.
  const std::string line = fmt::format("\n{} {} {}", cell, fmt::join(figures, " "), kLineEnd);
  const std::lock_guard lock(writing_);
  if (!file_.is_open()) {
    std::filesystem::create_directories(path_.parent_path());
    file_.open(path_, std::ios::app);
  }
  if (!(file_ << line << std::flush)) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path_.string());
  }
}

}  // namespace respite::studies
