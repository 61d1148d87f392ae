#include "reports/csv.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>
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

/// The one that ends the first column's name.
char separator_of(std::string_view text) {
  const auto found = std::ranges::find_first_of(text, kCsvSeparators);
  return found == text.end() ? ',' : *found;
}

/// Where commas do not part the cells, one in a number is its decimal mark.
Cell cell_of(const std::string& field, char separator) {
  if (separator != ',') {
    std::string pointed = field;
    std::ranges::replace(pointed, ',', '.');
    if (Cell(pointed).number()) return pointed;
  }
  return unmarked(field);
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

std::vector<CsvRecord> read_csv_records(std::string_view text, char separator) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());

  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> freed_at_exit(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_blk_size(&parser, text.size() + 1);  // One allocation, however long a field is.

  Gatherer gatherer;
  const auto feed = [&](std::string_view bytes) {
    if (csv_parse(&parser, bytes.data(), bytes.size(), Gatherer::on_field, Gatherer::on_record, &gatherer) !=
        bytes.size()) {
      throw BadCsv(gatherer.open.line, csv_strerror(csv_error(&parser)));
    }
  };
  // libcsv does not count lines, so it is fed one at a time.
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = first_line(text);
    if (gatherer.open.line == 0) gatherer.open.line = number;
    feed(line);
    text.remove_prefix(line.size());
  }
  feed("\n");
  if (gatherer.open.line != 0)
    throw BadCsv(gatherer.open.line, "a quotation mark is opened and never closed");
  return std::move(gatherer.records);
}

Table from_csv(std::string_view text) {
  const char separator = separator_of(text);
  const auto records = read_csv_records(text, separator);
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
    std::ranges::transform(record->fields, cells.begin(),
                           [&](const std::string& field) { return cell_of(field, separator); });
    table.add(cells);
  }
  return table;
}

}  // namespace respite::reports
