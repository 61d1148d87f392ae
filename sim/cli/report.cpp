#include "reports/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <ostream>
#include <sstream>

#include "reports/csv.hpp"
#include "reports/terminal_text.hpp"
#include "sim/cli/commands.hpp"
#include "sim/harness/folder.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/problems.hpp"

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

/// A row whose rule set or metric had been retyped would otherwise go missing from the report unnoticed.
void check_names(const reports::Table& table, const input::Node& record, const Place& place) {
  if (table.columns().size() == 1)
    throw BadInput(place.at_line(1), "the columns should be separated by commas");
  const auto check = [&](const char* column, const char* what, const std::vector<input::Node>& listed) {
    if (!table.has(column)) return;
    std::vector<std::string> known;
    known.reserve(listed.size());
    for (const input::Node& item : listed)
      known.push_back(item.is_text() ? item.text() : item["name"].text());
    for (const std::string& name : table.distinct(column)) {
      if (std::ranges::count(known, name) == 0) throw BadInput(input::unknown(what, name, known, place));
    }
  };
  check("rules", "rule set", record["rules"].items());
  check("metric", "metric", record["metrics"].items());
}

/// Only the tables that run.json lists, so that nothing else in the folder passes for part of the run.
reports::Results read_results(const fs::path& folder) {
  const fs::path record_path = folder / harness::kRecordFile;
  if (!fs::is_regular_file(record_path)) {
    throw BadInput(Place(folder.string()), "not a folder of results: it has no run.json");
  }
  reports::Results results{.run_json = input::read_file(record_path)};
  const input::Node record = input::parse_json(results.run_json, record_path.string());
  for (const input::Node& listed : record["files"].items()) {
    const fs::path name = fs::path(listed.text()).filename();
    if (name.extension() != ".csv") continue;
    const reports::Table& table = results.tables[name.stem()] = read_table(folder / name);
    check_names(table, record, Place((folder / name).string()));
  }
  return results;
}

std::string report_in(const std::string& format, const fs::path& folder) {
  const reports::Results results = read_results(folder);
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
  const std::string text = report_in(format, folder);
  if (format != "html" && !arguments.has("out")) {
    console.out << text;
    return Exit::done;
  }
  const std::string target = arguments.text("out").value_or(folder / harness::kReportFile);
  harness::replace_file(target, text);
  console.out << fmt::format("Wrote {}\n", reports::terminal_safe(target));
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
                  {.name = "out", .value = "FILE", .help = "Write the report to this file"}},
      .examples = {{"respite report results", "Write results/report.html again."},
                   {"respite report results --format markdown",
                    "The findings and tables, for a wiki or a forum."}},
      .run = report};
}

}  // namespace respite::cli
