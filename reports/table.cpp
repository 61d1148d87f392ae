#include "reports/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <unordered_set>

namespace respite::reports {
namespace {

std::optional<double> number_in(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace

Cell::Cell(double number) {
  if (!std::isfinite(number)) return;
  constexpr int kDigits = 10;
  std::array<char, 24> text{};
  // Adding 0 turns -0 into 0.
  const auto written = std::to_chars(text.data(), text.data() + text.size(), number + 0.0,
                                     std::chars_format::general, kDigits);
  text_.assign(text.data(), written.ptr);
}

std::optional<double> Cell::number() const { return number_in(text_); }

std::string_view Row::at(std::size_t column) const { return table_->at(index_, column); }

std::string_view Row::view(std::string_view column) const { return at(table_->index_of(column)); }

double Row::number(std::string_view column) const {
  const std::string_view text = view(column);
  if (text.empty()) return std::numeric_limits<double>::quiet_NaN();
  if (const auto value = number_in(text)) return *value;
  throw BadResults(fmt::format("\"{}\" in column \"{}\" is not a number", text, column));
}

void Table::add(const std::vector<Cell>& cells) { add(cells, nullptr, 0); }

void Table::append(const Table& other, const std::vector<Cell>& leading) {
  for (std::size_t row = 0; row < other.size(); ++row) add(leading, &other, row);
}

void Table::add(const std::vector<Cell>& leading, const Table* other, std::size_t row) {
  const std::size_t copied = other != nullptr ? other->columns_.size() : 0;
  if (leading.size() + copied != columns_.size()) {
    throw std::invalid_argument(
        fmt::format("a row of {} cells under {}", leading.size() + copied, fmt::join(columns_, ",")));
  }
  if (size_ % Page::kRows == 0) pages_.emplace_back().bounds.reserve(Page::kRows * columns_.size() + 1);
  Page& page = pages_.back();
  const auto put = [&page](std::string_view text) {
    page.text += text;
    if (page.text.size() > std::numeric_limits<std::uint32_t>::max())
      throw BadResults("a table is too large");
    page.bounds.push_back(page.text.size());
  };
  for (const Cell& cell : leading) put(cell.text());
  for (std::size_t column = 0; column < copied; ++column) put(other->at(row, column));
  if (++size_ % Page::kRows == 0) page.text.shrink_to_fit();
}

std::string_view Table::at(std::size_t row, std::size_t column) const {
  const Page& page = pages_[row / Page::kRows];
  const std::size_t cell = row % Page::kRows * columns_.size() + column;
  return {page.text.data() + page.bounds[cell], page.bounds[cell + 1] - page.bounds[cell]};
}

bool Table::has(std::string_view column) const {
  return std::ranges::find(columns_, column) != columns_.end();
}

std::size_t Table::index_of(std::string_view column) const {
  const auto found = std::ranges::find(columns_, column);
  if (found == columns_.end()) {
    throw BadResults(fmt::format("no column \"{}\" among {}", column, fmt::join(columns_, ", ")));
  }
  return found - columns_.begin();
}

std::vector<Row> Table::rows(const std::vector<Match>& matches) const& {
  std::vector<Row> found;
  if (empty()) return found;
  std::vector<std::pair<std::size_t, std::string_view>> wanted;
  wanted.reserve(matches.size());
  for (const Match& match : matches) wanted.emplace_back(index_of(match.column), match.value.text());
  for (std::size_t i = 0; i < size(); ++i) {
    const auto holds = [&](const auto& want) { return at(i, want.first) == want.second; };
    if (std::ranges::all_of(wanted, holds)) found.push_back(row(i));
  }
  return found;
}

std::optional<Row> Table::find(const std::vector<Match>& matches) const {
  const auto found = rows(matches);
  if (found.empty()) return std::nullopt;
  return found.front();
}

Table Table::where(const std::vector<Match>& matches) const {
  Table chosen(columns_);
  for (const Row& found : rows(matches)) chosen.add({}, this, found.index_);
  return chosen;
}

std::vector<std::string> Table::distinct(std::string_view column) const {
  std::vector<std::string> values;
  if (empty()) return values;
  const std::size_t index = index_of(column);
  std::unordered_set<std::string_view> seen;
  for (std::size_t row = 0; row < size(); ++row) {
    const std::string_view value = at(row, index);
    const bool repeated = row > 0 && value == at(row - 1, index);
    if (!repeated && seen.insert(value).second) values.emplace_back(value);
  }
  return values;
}

}  // namespace respite::reports
