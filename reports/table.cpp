#include "reports/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <unordered_set>

namespace respite::reports {

// Adding 0 turns -0 into 0.
Cell::Cell(double number) : text_(std::isfinite(number) ? fmt::format("{:.10g}", number + 0.0) : "") {}

std::optional<double> Cell::number() const {
  double value = 0;
  const char* last = text_.data() + text_.size();
  const auto [end, error] = std::from_chars(text_.data(), last, value);
  if (error != std::errc{} || end != last || !std::isfinite(value)) return std::nullopt;
  return value;
}

const std::vector<Cell>& Row::cells() const { return table_->cells_[index_]; }

const Cell& Row::operator[](std::string_view column) const { return cells()[table_->index_of(column)]; }

double Row::number(std::string_view column) const {
  const Cell& cell = (*this)[column];
  if (cell.text().empty()) return std::numeric_limits<double>::quiet_NaN();
  if (const auto value = cell.number()) return *value;
  throw BadResults(fmt::format("\"{}\" in column \"{}\" is not a number", cell.text(), column));
}

void Table::add(std::vector<Cell> cells) {
  if (cells.size() != columns_.size()) {
    throw std::invalid_argument(
        fmt::format("a row of {} cells under {}", cells.size(), fmt::join(columns_, ",")));
  }
  cells_.push_back(std::move(cells));
}

void Table::append(const Table& other, const std::vector<Cell>& leading) {
  for (const auto& cells : other.cells_) {
    std::vector<Cell> joined = leading;
    joined.insert(joined.end(), cells.begin(), cells.end());
    add(std::move(joined));
  }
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
  std::vector<std::pair<std::size_t, const Cell*>> wanted;
  wanted.reserve(matches.size());
  for (const Match& match : matches) wanted.emplace_back(index_of(match.column), &match.value);
  for (std::size_t i = 0; i < size(); ++i) {
    const auto holds = [&](const auto& want) { return cells_[i][want.first] == *want.second; };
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
  for (const Row& found : rows(matches)) chosen.add(found.cells());
  return chosen;
}

std::vector<std::string> Table::distinct(std::string_view column) const {
  std::vector<std::string> values;
  if (empty()) return values;
  const std::size_t index = index_of(column);
  std::unordered_set<std::string_view> seen;
  for (const auto& cells : cells_) {
    if (seen.insert(cells[index].text()).second) values.push_back(cells[index].text());
  }
  return values;
}

}  // namespace respite::reports
