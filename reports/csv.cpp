#include "reports/csv.hpp"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <memory>

namespace respite::reports {
namespace {

constexpr char kTextMark = '\'';

/// Marks already at the front are skipped, so that text which starts with one reads back whole.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' \n");
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

void write_field(std::string& out, const Cell& cell) {
  const std::string& text = cell.text();
  // Semicolons and tabs are quoted too: a spreadsheet may split at them, and run what follows.
  const bool quoted =
      text.find_first_of(",;\"\t\r\n") != std::string::npos || text.starts_with(' ') || text.ends_with(' ');
  if (quoted) out += '"';
  if (looks_like_formula(text) && !cell.number()) out += kTextMark;
  for (const char c : text) {
    if (c == '"') out += '"';
    out += c;
  }
  if (quoted) out += '"';
}

template <typename Cells>
void write_record(std::string& out, const Cells& cells) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i > 0) out += ',';
    write_field(out, cells[i]);
  }
  out += '\n';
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

}  // namespace

std::string to_csv(const Table& table) {
  std::string out;
  write_record(out, table.columns());
  for (const Row& row : table.rows()) write_record(out, row.cells());
  return out;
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
  const auto records = read_csv_records(text);
  if (records.empty()) throw BadCsv(1, "the file is empty; expected a row of column names");
  std::vector<std::string> columns = records.front().fields;
  std::ranges::transform(columns, columns.begin(), unmarked);
  Table table(std::move(columns));
  for (auto record = records.begin() + 1; record != records.end(); ++record) {
    if (record->fields.size() != table.columns().size()) {
      throw BadCsv(record->line, fmt::format("{} comma-separated cells, but the first row names {} columns",
                                             record->fields.size(), table.columns().size()));
    }
    std::vector<Cell> cells(record->fields.size());
    std::ranges::transform(record->fields, cells.begin(), unmarked);
    table.add(std::move(cells));
  }
  return table;
}

}  // namespace respite::reports
