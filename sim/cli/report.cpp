#include <fmt/core.h>

#include <filesystem>
#include <ostream>

#include "reports/terminal_text.hpp"
#include "sim/api/results.hpp"
#include "sim/cli/commands.hpp"
#include "sim/cli/folder.hpp"
#include "sim/harness/result_files.hpp"
#include "sim/input/fields.hpp"

namespace respite::cli {
namespace {

namespace fs = std::filesystem;
using input::BadInput;
using input::Place;

std::string report_in(const std::string& format, const reports::Results& results, const fs::path& folder) {
  try {
    return api::report(results, input::choose<api::ReportFormat>(format));
  } catch (const reports::BadResults& error) {
    throw BadInput(Place(folder.string()), error.what());
  }
}

Exit report(const Arguments& arguments, const Console& console) {
  const fs::path folder = arguments.operands.front();
  const std::string format = arguments.text("format").value_or("html");
  const api::Host host{.files = &input::disk()};
  const bool two = arguments.operands.size() > 1;
  const reports::Results results = two ? api::open_two_runs(folder.string(), arguments.operands.back(), host)
                                       : api::open_results(folder.string(), host);
  std::string text = report_in(format, results, folder);
  for (const std::string& warning : results.warnings)
    console.err << "respite: warning: " << reports::terminal_safe(warning) << '\n';
  if (format != "html" && !arguments.has("out")) {
    console.out << text;
    return Exit::done;
  }
  const std::string target =
      arguments.text("out").value_or(two ? fs::path("comparison.html") : folder / harness::kReportFile);
  ProgressBar progress(console.err, console.err_is_terminal);
  const fs::path kept = write_report(target, std::move(text), progress).kept;
  console.out << fmt::format("Wrote {}\n", reports::terminal_safe(target));
  if (!kept.empty())
    console.out << fmt::format("The earlier page is kept in {}\n", reports::terminal_safe(kept.string()));
  return Exit::done;
}

}  // namespace

Command report_command() {
  return {
      .name = "report",
      .summary = "Make the report again from stored results, or compare two",
      .description =
          "Reads the CSV files and run.json that a run or a study left in DIR, and plays no trials. The HTML "
          "report replaces DIR/report.html; the other formats are printed. With a second folder it compares "
          "the two runs, says what differed in their set-up, and writes comparison.html.",
      .operands = {.usage = "DIR [DIR]", .least = 1, .most = 2},
      .options = {{.name = "format",
                   .value = "FORMAT",
                   .help = "What to make; html by default.",
                   .choices = {"html", "markdown", "terminal", "brief"}},
                  {.name = "out",
                   .value = "FILE",
                   .help = "Write the report to this file, which must be new or an earlier report"}},
      .examples = {{"respite report results", "Write results/report.html again."},
                   {"respite report results --format brief",
                    "One page of Markdown, for an editor or a forum."}},
      .run = report};
}

}  // namespace respite::cli
