// CSV out and in.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "reports/table.hpp"

namespace respite::reports {

/// UTF-8 with a header and LF line ends. Text that a spreadsheet would run as a formula is written after an
/// apostrophe, which `from_csv` takes off again.
void write_csv(std::ostream& out, const Table& table);
std::string to_csv(const Table& table);

/// Reads what `to_csv` wrote, also after a spreadsheet has saved it again, be it with semicolons or tabs
/// and decimal commas. Throws BadCsv.
Table from_csv(std::string_view text);

class BadCsv : public BadResults {
 public:
  BadCsv(int line, const std::string& cause) : BadResults(cause), line_(line) {}
  int line() const { return line_; }

 private:
  int line_;
};

struct CsvRecord {
  int line = 0;  ///< Where the record starts, from 1.
  std::vector<std::string> fields;
};

using HeaderTest = std::function<bool(const std::vector<std::string>& cells)>;

/// A sheet as people save it, from its header on. That is the first line that passes `is_header` when parted
/// by commas, semicolons, tabs or bars; with no test, the first line. Empty if there is none near the top.
///
/// Drops a UTF-8 byte-order mark, spaces around unquoted fields, and records whose fields are all empty.
/// Where commas do not part the cells, one in a number becomes a point, and points then mark thousands.
/// Throws BadCsv at quotation marks that leave the end of a cell in doubt.
std::vector<CsvRecord> read_csv_records(std::string_view text, const HeaderTest& is_header = {});

}  // namespace respite::reports
