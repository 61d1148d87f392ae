#include "reports/csv.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <sstream>

namespace respite::reports {
namespace {

constexpr char kTextMark = '\'';

/// Marks already at the front are skipped, so that text which starts with one reads back whole.
bool looks_like_formula(std::string_view text) {
  for (const char c : text) {
    if (c == kTextMark || c == ' ' || c == '\n') continue;
    return c == '=' || c == '+' || c == '-' || c == '@' || c == '\t' || c == '\r';
  }
  return false;
}

void write_field(std::string& out, std::string_view text) {
  // Semicolons and tabs are quoted too: a spreadsheet may split at them, and run what follows.
  const auto needs_quotes = [](char c) {
    return c == ',' || c == ';' || c == '"' || c == '\t' || c == '\r' || c == '\n';
  };
  const bool marked = looks_like_formula(text) && !Cell(text).number();
  const bool quoted = std::ranges::any_of(text, needs_quotes) || text.starts_with(' ') || text.ends_with(' ');
  if (quoted) out += '"';
  if (marked) out += kTextMark;
  if (!quoted) {
    out += text;
    return;
  }
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  out += '"';
}

std::string unmarked(const std::string& field) {
  return field.starts_with(kTextMark) && looks_like_formula(field) ? field.substr(1) : field;
}

/// Gathers libcsv's callbacks into records.
struct Gatherer {
  std::vector<CsvRecord> records;
  CsvRecord open;

  static void on_field(void* bytes, std::size_t size, void* self) {
    auto& fields = static_cast<Gatherer*>(self)->open.fields;
    fields.push_back(size == 0 ? std::string() : std::string(static_cast<const char*>(bytes), size));
  }

  static void on_record(int /*terminator*/, void* self) {
    auto& gatherer = *static_cast<Gatherer*>(self);
    if (!std::ranges::all_of(gatherer.open.fields, &std::string::empty)) {
      gatherer.records.push_back(std::move(gatherer.open));
    }
    gatherer.open = {};
  }
};

/// The first line of `text`, with its LF, CRLF or CR.
std::string_view first_line(std::string_view text) {
  const std::size_t end = text.find_first_of("\r\n");
  if (end == std::string_view::npos) return text;
  return text.substr(0, end + (text.substr(end, 2) == "\r\n" ? 2 : 1));
}

/// Quotation marks are not heeded, so that a fault in them is reported later and not taken for another
/// format.
std::vector<std::string> rough_cells(std::string_view line, char separator) {
  std::vector<std::string> cells(1);
  for (const char c : line) {
    if (c == separator) {
      cells.emplace_back();
    } else if (c != '"' && c != '\r' && c != '\n') {
      cells.back() += c;
    }
  }
  return cells;
}

/// What parts the cells of `line`, if it is the header. The first in the line is tried first.
std::optional<char> separator_of(std::string_view line, const HeaderTest& is_header) {
  std::array separators{',', ';', '\t', '|'};
  std::ranges::stable_sort(separators, {}, [line](char c) { return line.find(c); });
  for (const char separator : separators) {
    if (!is_header || is_header(rough_cells(line, separator))) return separator;
  }
  return std::nullopt;
}

/// "3.650" as "3650", and "1.234,5" as "1234,5". Any other text is left as it is.
std::string ungrouped(const std::string& field) {
  const std::size_t end = std::min(field.find(','), field.size());
  const std::size_t first = field.starts_with('-') ? 1 : 0;
  std::string digits = field;
  for (std::size_t point = end; point > first + 4 && field[point - 4] == '.';) digits.erase(point -= 4, 1);
  return digits.find('.') == std::string::npos && field[first] != '0' ? digits : field;
}

std::optional<std::string> as_pointed_number(const std::string& field) {
  std::string pointed = ungrouped(field);
  std::ranges::replace(pointed, ',', '.');
  return Cell(pointed).number() ? std::optional(std::move(pointed)) : std::nullopt;
}

/// In a sheet that has decimal commas, a point can only mark thousands.
void point_decimals(std::vector<CsvRecord>& records) {
  const auto has_decimal_comma = [](const CsvRecord& record) {
    return std::ranges::any_of(record.fields, [](const std::string& field) {
      return field.find(',') != std::string::npos && as_pointed_number(field);
    });
  };
  if (std::ranges::none_of(records, has_decimal_comma)) return;
  for (CsvRecord& record : records) {
    for (std::string& field : record.fields) field = as_pointed_number(field).value_or(field);
  }
}

std::vector<CsvRecord> records_of(std::string_view text, char separator, int number) {
  // Unless it is strict, libcsv keeps `"Lucky" Jack` open until the next quotation mark, rows further down.
  constexpr unsigned char kStrict = CSV_REPALL_NL | CSV_STRICT;
  csv_parser parser{};
  csv_init(&parser, kStrict);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> freed_at_exit(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_blk_size(&parser, text.size() + 1);  // One allocation, however long a field is.

  Gatherer gatherer;
  const auto feed = [&](std::string_view bytes, unsigned char options) {
    csv_set_opts(&parser, options);
    return csv_parse(&parser, bytes.data(), bytes.size(), Gatherer::on_field, Gatherer::on_record, &gatherer);
  };
  // libcsv does not count lines, so it is fed one at a time.
  for (; !text.empty(); ++number) {
    std::string_view line = first_line(text);
    text.remove_prefix(line.size());
    if (gatherer.open.line == 0) gatherer.open.line = number;
    for (line.remove_prefix(feed(line, kStrict)); !line.empty(); line.remove_prefix(feed(line, kStrict))) {
      // A mark in a cell that did not start with one, as in `5" nail`, can only be text.
      if (parser.quoted != 0 || feed(line.substr(0, 1), CSV_REPALL_NL) == 0) {
        throw BadCsv(
            gatherer.open.line,
            R"(a cell goes on after its closing quotation mark; quote the whole cell and double the )"
            R"(marks inside it, as in """Lucky"" Jack")");
      }
      line.remove_prefix(1);
    }
  }
  feed("\n", kStrict);
  if (gatherer.open.line != 0)
    throw BadCsv(gatherer.open.line, "a quotation mark is opened and never closed");
  if (separator != ',') point_decimals(gatherer.records);
  return std::move(gatherer.records);
}

}  // namespace

void write_csv(std::ostream& out, const Table& table) {
  std::string line;
  const auto write_record = [&](const auto& text_in) {
    line.clear();
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
      if (column > 0) line += ',';
      write_field(line, text_in(column));
    }
    out << (line += '\n');
  };
  write_record([&](std::size_t column) { return table.columns()[column]; });
  for (std::size_t row = 0; row < table.size(); ++row) {
    write_record([&](std::size_t column) { return table.row(row).at(column); });
  }
}

std::string to_csv(const Table& table) {
  std::ostringstream out;
  write_csv(out, table);
  return std::move(out).str();
}

std::vector<CsvRecord> read_csv_records(std::string_view text, const HeaderTest& is_header) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  constexpr int kMaxTitleRows = 30;
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  for (int number = 1, titles = 0; !text.empty() && titles < kMaxTitleRows; ++number) {
    const std::string_view line = first_line(text);
    // Excel's own note of the separator is no title.
    if (line.find_first_not_of(",;\t|\" \r\n") != std::string_view::npos && !line.starts_with("sep=")) {
      if (const auto separator = separator_of(line, is_header)) return records_of(text, *separator, number);
      ++titles;
    }
    text.remove_prefix(line.size());
  }
  return {};
}

Table from_csv(std::string_view text) {
  const auto records = read_csv_records(text);
  if (records.empty()) throw BadCsv(1, "the file is empty; expected a row of column names");
  std::vector<std::string> columns = records.front().fields;
  std::ranges::transform(columns, columns.begin(), unmarked);
  Table table(std::move(columns));
  for (auto record = records.begin() + 1; record != records.end(); ++record) {
    if (record->fields.size() != table.columns().size()) {
      throw BadCsv(record->line, fmt::format("{} cells, but the first row names {} columns",
                                             record->fields.size(), table.columns().size()));
    }
    std::vector<Cell> cells(record->fields.size());
    std::ranges::transform(record->fields, cells.begin(), unmarked);
    table.add(cells);
  }
  return table;
}

}  // namespace respite::reports
