#include "sim/studies/journal.hpp"

#include <fmt/ranges.h>

#include <charconv>
#include <system_error>

#include "sim/input/text.hpp"

namespace respite::studies {
namespace {

constexpr std::string_view kLineEnd = "end";

template <class Number>
bool parse(std::string_view word, Number& number) {
  return std::from_chars(word.data(), word.data() + word.size(), number).ec == std::errc{};
}

}  // namespace

Journal::Journal(JournalStore* store, std::string_view identity)
    : store_(store), name_(fmt::format("sweep-{:016x}", std::hash<std::string_view>{}(identity))) {}

std::map<std::size_t, Journal::Figures> Journal::read(std::size_t width) const {
  std::map<std::size_t, Figures> cells;
  if (store_ == nullptr) return cells;
  store_->read(name_, [&](std::string_view line) {
    const std::vector<std::string_view> words = input::split(line, ' ');
    std::size_t cell = 0;
    bool whole = words.size() == width + 2 && words.back() == kLineEnd && parse(words.front(), cell);
    Figures figures(width);
    for (std::size_t i = 0; whole && i < width; ++i) whole = parse(words[i + 1], figures[i]);
    if (whole) cells[cell] = std::move(figures);
  });
  return cells;
}

void Journal::add(std::size_t cell, const Figures& figures) {
  if (store_ == nullptr) return;
  // The newline comes first, to close any line that a kill left open.
  const std::string line = fmt::format("\n{} {} {}", cell, fmt::join(figures, " "), kLineEnd);
  const std::lock_guard lock(writing_);
  store_->append(name_, line);
}

}  // namespace respite::studies
