// Named columns of text and numbers: what every result is, on its way to CSV, the terminal or a page.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace respite::reports {

/// Stored results that are not what the program wrote: a missing column, a ragged row, broken JSON.
class BadResults : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A cell keeps a number as the text that its CSV file will hold, so a report made during a run and one
/// made later from the files are the same to the byte.
class Cell {
 public:
  Cell() = default;
  Cell(std::string text) : text_(std::move(text)) {}
  Cell(std::string_view text) : text_(text) {}
  Cell(const char* text) : text_(text) {}
  /// Ten significant digits. What is not finite becomes an empty cell.
  Cell(double number);
  Cell(bool flag) : text_(flag ? "true" : "false") {}
  template <std::integral Whole>
  Cell(Whole number) : text_(std::to_string(number)) {}

  const std::string& text() const { return text_; }
  /// The finite number that the whole text spells, if it does.
  std::optional<double> number() const;

  bool operator==(const Cell&) const = default;

 private:
  std::string text_;
};

/// A column and the value that a row must have in it.
struct Match {
  std::string_view column;
  Cell value;
};

class Table;

/// One row of a table, read by column name. It must not outlive the table.
class Row {
 public:
  Row(const Table& table, std::size_t index) : table_(&table), index_(index) {}

  /// By position, or by name. The view lasts until a row is added to the table.
  std::string_view at(std::size_t column) const;
  std::string_view view(std::string_view column) const;
  std::string text(std::string_view column) const { return std::string(view(column)); }
  /// NaN for an empty cell; throws BadResults for any other text that is not a number.
  double number(std::string_view column) const;
  bool flag(std::string_view column) const { return text(column) == "true"; }

 private:
  friend class Table;
  const Table* table_;
  std::size_t index_;
};

///     Table summary({"rules", "metric", "estimate"});
///     summary.add({"revised", "death_rate", 0.031});
///     summary.find({{"rules", "revised"}, {"metric", "death_rate"}})->number("estimate");
///
/// Naming a column that is not there throws BadResults, except in a search of a table with no rows.
class Table {
 public:
  Table() = default;
  explicit Table(std::vector<std::string> columns) : columns_(std::move(columns)) {}
  Table(std::initializer_list<std::string> columns) : columns_(columns) {}

  /// Adds a row, which has a cell for each column.
  void add(const std::vector<Cell>& cells);
  /// Adds each row of `other`, after the `leading` cells.
  void append(const Table& other, const std::vector<Cell>& leading = {});

  const std::vector<std::string>& columns() const { return columns_; }
  bool has(std::string_view column) const;
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  Row row(std::size_t index) const { return {*this, index}; }
  std::vector<Row> rows() const& { return rows({}); }
  /// The rows that meet every match, in order.
  std::vector<Row> rows(const std::vector<Match>& matches) const&;
  std::vector<Row> rows() const&& = delete;
  std::vector<Row> rows(const std::vector<Match>& matches) const&& = delete;
  /// The first row that meets every match.
  std::optional<Row> find(const std::vector<Match>& matches) const;
  /// A copy with only the rows that meet every match.
  Table where(const std::vector<Match>& matches) const;
  /// The different values in a column, in order of first appearance.
  std::vector<std::string> distinct(std::string_view column) const;

  bool operator==(const Table&) const = default;

 private:
  friend class Row;

  /// The text of `kRows` rows, end to end. A sweep has millions of cells, and a string for each would take
  /// several times the room of their text.
  struct Page {
    static constexpr std::size_t kRows = 256;
    std::string text;
    std::vector<std::uint32_t> bounds{0};
    bool operator==(const Page&) const = default;
  };

  std::size_t index_of(std::string_view column) const;
  std::string_view at(std::size_t row, std::size_t column) const;
  /// Adds the `leading` cells, then those of a row of another table, if there is one.
  void add(const std::vector<Cell>& leading, const Table* other, std::size_t row);

  std::vector<std::string> columns_;
  std::vector<Page> pages_;
  std::size_t size_ = 0;
};

}  // namespace respite::reports
