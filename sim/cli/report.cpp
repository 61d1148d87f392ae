#include "reports/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <ostream>
#include <sstream>

#include "reports/csv.hpp"
#include "reports/terminal_text.hpp"
#include "sim/cli/commands.hpp"
#include "sim/cli/record.hpp"
#include "sim/harness/folder.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/problems.hpp"
#include "sim/input/text.hpp"

namespace respite::cli {
namespace {

namespace fs = std::filesystem;
using input::BadInput;
using input::Place;

/// Not through `input::read_file`: a large sweep's table is past the limit for what people write.
reports::Table read_table(const fs::path& path) {
  const Place place(path.string());
  if (!fs::is_regular_file(path)) throw BadInput(place, "run.json lists this file, but it is not there");
  std::ifstream file(path, std::ios::binary);
  if (!file) throw BadInput(place, "cannot read this file");
  std::ostringstream text;
  text << file.rdbuf();
  input::require_utf8(text.view(), place.at_line(1));
  try {
    return reports::from_csv(text.view());
  } catch (const reports::BadCsv& error) {
    throw BadInput(place.at_line(error.line()), error.what());
  }
}

using Names = std::vector<std::string>;

/// `key` is where the name stands, if the items are tables.
Names names_in(const input::Node& list, std::string_view key) {
  Names names;
  for (const input::Node& item : list.items())
    names.push_back(item.is_text() ? item.text() : item[key].text());
  return names;
}

std::optional<std::string> spelt_as_in(const Names& known, const std::string& typed) {
  if (std::ranges::count(known, typed) > 0) return typed;
  const auto found =
      std::ranges::find_if(known, [&](const std::string& name) { return input::same_name(name, typed); });
  return found == known.end() ? std::nullopt : std::optional(*found);
}

/// Undoes the changes of letter case that a spreadsheet, or its user, makes to the program's own words.
class Spelling {
 public:
  explicit Spelling(const input::Node& record)
      : rules_(names_in(record["rules"], "name")),
        metrics_(names_in(record["metrics"], "name")),
        varied_(names_in(record["vary"], "key")) {}

  [[nodiscard]] reports::Table restored(const reports::Table& table, const Place& place) const {
    Names columns = table.columns();
    for (std::string& column : columns) column = spelt_as_in(varied_, column).value_or(input::fold(column));
    reports::Table restored(columns);
    std::vector<reports::Cell> cells(columns.size());
    for (const reports::Row& row : table.rows()) {
      for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = of(columns[i], std::string(row.at(i)), place);
      restored.add(cells);
    }
    return restored;
  }

 private:
  [[nodiscard]] std::string of(std::string_view column, const std::string& text, const Place& place) const {
    static constexpr std::array kColumnsOfWords{"topic", "quantile", "direction",    "group", "mode",
                                                "kind",  "found",    "within_noise", "parted"};
    // A row whose rule set or metric had been retyped would otherwise go missing from the report unnoticed.
    const auto one_of = [&](const Names& known, const char* what) {
      if (auto name = spelt_as_in(known, text)) return *name;
      throw BadInput(input::unknown(what, text, known, place));
    };
    if (column == "rules" || column == "baseline") return one_of(rules_, "rule set");
    if (column == "metric") return one_of(metrics_, "metric");
    if (column == "key") return spelt_as_in(varied_, text).value_or(text);
    return std::ranges::count(kColumnsOfWords, column) > 0 ? input::fold(text) : text;
  }

  Names rules_;
  Names metrics_;
  Names varied_;
};

/// Only the tables that run.json lists, so that nothing else in the folder passes for part of the run.
reports::Results read_results(const fs::path& folder) {
  const fs::path record_path = folder / harness::kRecordFile;
  if (!fs::is_regular_file(record_path)) {
    throw BadInput(Place(folder.string()), "not a folder of results: it has no run.json");
  }
  reports::Results results{.run_json = input::read_file(record_path)};
  const input::Node record = input::parse_json(results.run_json, record_path.string());
  check_keys_of(record);
  if (const std::string maker = other_maker(record); !maker.empty())
    results.warnings.push_back(
        fmt::format("{} made these results, and their figures will differ if played again", maker));
  const Spelling spelling(record);
  for (const input::Node& listed : record["files"].items()) {
    const fs::path name = fs::path(listed.text()).filename();
    if (name.extension() != ".csv") continue;
    results.tables[name.stem()] =
        spelling.restored(read_table(folder / name), Place((folder / name).string()));
  }
  return results;
}

std::string report_in(const std::string& format, const reports::Results& results, const fs::path& folder) {
  try {
    if (format == "markdown") return reports::markdown_report(results);
    return format == "terminal" ? reports::terminal_report(results) : reports::html_report(results);
  } catch (const reports::BadResults& error) {
    throw BadInput(Place(folder.string()), error.what());
  }
}

Exit report(const Arguments& arguments, const Console& console) {
  const fs::path folder = arguments.operands.front();
  const std::string format = arguments.text("format").value_or("html");
  const reports::Results results = read_results(folder);
  std::string text = report_in(format, results, folder);
  if (format != "html" && !arguments.has("out")) {
    console.out << text;
    return Exit::done;
  }
  const std::string target = arguments.text("out").value_or(folder / harness::kReportFile);
  harness::Progress progress(console.err, console.err_is_terminal);
  const fs::path kept = harness::write_report(target, std::move(text), progress).kept;
  for (const std::string& warning : results.warnings)
    console.err << "respite: warning: " << reports::terminal_safe(warning) << '\n';
  console.out << fmt::format("Wrote {}\n", reports::terminal_safe(target));
  if (!kept.empty())
    console.out << fmt::format("The earlier page is kept in {}\n", reports::terminal_safe(kept.string()));
  return Exit::done;
}

}  // namespace

Command report_command() {
  return {
      .name = "report",
      .summary = "Make the report again from stored results",
      .description =
          "Reads the CSV files and run.json that a run or a study left in DIR, and plays no trials. The HTML "
          "report replaces DIR/report.html; the other formats are printed.",
      .operands = {.usage = "DIR", .least = 1, .most = 1},
      .options = {{.name = "format",
                   .value = "FORMAT",
                   .help = "What to make; html by default",
                   .choices = {"html", "markdown", "terminal"}},
                  {.name = "out",
                   .value = "FILE",
                   .help = "Write the report to this file, which must be new or an earlier report"}},
      .examples = {{"respite report results", "Write results/report.html again."},
                   {"respite report results --format markdown",
                    "The findings and tables, for a wiki or a forum."}},
      .run = report};
}

}  // namespace respite::cli
