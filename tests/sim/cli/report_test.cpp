#include <algorithm>
#include <cctype>

#include "tests/reports/sample_results.hpp"
#include "tests/sim/cli/run_command.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace respite::testing;

namespace {

void store_results(const ScratchFolder& folder) {
  folder.write(
      "run.json",
      no_tables(R"("standard", "revised")", R"(, "files": ["summary.csv", "differences.csv"])").run_json);
  for (const auto& [name, table] : two_rule_sets().tables)
    folder.write(name + ".csv", respite::reports::to_csv(table));
}

}  // namespace

TEST_CASE("report makes each format from the files that run.json lists") {
  const ScratchFolder folder;
  store_results(folder);
  folder.write("sweep.csv", "not part of this run");

  CHECK_THAT(run_command({"report", folder.path(""), "--format", "markdown"}).out,
             Says("| Dead | 2.0% (1.8–2.2) | 3.0% (2.8–3.2) |"));
  CHECK(run_command({"report", folder.path(""), "--format", "terminal", "--out", folder.path("a.txt")})
            .status == 0);
  CHECK_THAT(folder.read("a.txt"), Says("+1.0 pt (+0.8 to +1.2)*"));
  CHECK_FALSE(folder.has("report.html"));
  CHECK(run_command({"report", folder.path("")}).status == 0);
  CHECK(folder.read("report.html").find("revised is deadlier than standard") != std::string::npos);
}

TEST_CASE("report reads tables that a spreadsheet has saved again") {
  const ScratchFolder folder;
  store_results(folder);
  const auto markdown = [&] { return run_command({"report", folder.path(""), "--format", "markdown"}).out; };
  const std::string clean = markdown();
  REQUIRE_THAT(clean, Says("2.0%"));

  const char separator = GENERATE(';', '\t');
  for (const char* name : {"summary.csv", "differences.csv"}) {
    std::string text = folder.read(name);
    std::ranges::replace(text, ',', separator);
    std::ranges::replace(text, '.', ',');
    for (char& letter : text) letter = static_cast<char>(std::toupper(letter));
    folder.write(name, text);
  }
  CHECK(markdown() == clean);
}

TEST_CASE("report reads a sweep whatever the order of its columns, and knows its values") {
  const ScratchFolder folder;
  REQUIRE(run_command({"sweep", "tests/cases/knockdown.toml", "--vary", "party.1.hp=20,40", "--trials", "5",
                       "--out", folder.path("out")})
              .status == 0);
  const auto markdown = [&] { return run_command({"report", folder.path("out"), "--format", "markdown"}); };
  const std::string clean = markdown().out;
  const respite::reports::Table table = respite::reports::from_csv(folder.read("out/sweep.csv"));
  const auto store_backwards = [&](const std::string& ending) {
    respite::reports::Table backwards(
        std::vector<std::string>(table.columns().rbegin(), table.columns().rend()));
    for (const respite::reports::Row& row : table.rows()) {
      std::vector<respite::reports::Cell> cells;
      for (const std::string& column : backwards.columns())
        cells.emplace_back(row.text(column) + (column == "party.1.hp" ? ending : ""));
      backwards.add(cells);
    }
    folder.write("out/sweep.csv", respite::reports::to_csv(backwards));
  };
  store_backwards(".0");
  const std::string warning =
      "\n**Warning: sweep.csv has been changed since the run, and is reported as it is now**\n";
  std::string reordered = markdown().out;
  REQUIRE(reordered.find(warning) != std::string::npos);
  CHECK(reordered.erase(reordered.find(warning), warning.size()) == clean);
  store_backwards("1");
  CHECK_THAT(markdown().err, Says("\"201\" is not one of the values"));
}

TEST_CASE("every format of a report warns of a table that was edited, and not of one only saved again") {
  const ScratchFolder folder;
  REQUIRE(run_command({"run", "tests/cases/knockdown.toml", "--trials", "7", "--out", folder.path("out")})
              .status == 0);
  const std::string format = GENERATE("html", "markdown", "terminal");
  const auto warns = [&](const std::string& summary) {
    folder.write("out/summary.csv", summary);
    REQUIRE(run_command({"report", folder.path("out"), "--format", format, "--out", folder.path("report")})
                .status == 0);
    return folder.read("report").find("summary.csv has been changed") != std::string::npos;
  };
  std::string summary = folder.read("out/summary.csv");
  CHECK(warns(summary.substr(0, summary.rfind('\n', summary.size() - 2))));
  CHECK(warns(summary.substr(0, summary.rfind(',') + 1)));
  std::ranges::replace(summary, ',', ';');
  std::ranges::replace(summary, '.', ',');
  CHECK_FALSE(warns(summary));
}

TEST_CASE("report names what is wrong with a folder, and writes nothing") {
  const ScratchFolder folder;
  const auto refusal = [&] {
    const Ran ran = run_command({"report", folder.path("")});
    CHECK(ran.status == 2);
    CHECK_FALSE(folder.has("report.html"));
    return ran.err;
  };
  CHECK_THAT(refusal(), Says("no run.json"));
  store_results(folder);
  folder.write("summary.csv", "rules,metric,estimate,low,high\nstandard,death_rate\n");
  CHECK_THAT(refusal(), Says("summary.csv:2"));
  folder.write("summary.csv", "rules,metric,estimate,low,high\nstandard,death_rate,2%,1%,3%\n");
  CHECK_THAT(refusal(), Says("\"2%\""));
  folder.write("summary.csv", "rules,metric,estimate,low,high\nstandard,Death_rate.,0.02,0.01,0.03\n");
  CHECK_THAT(refusal(), Says("unknown metric \"Death_rate.\""));
  std::filesystem::remove(folder.path("summary.csv"));
  CHECK_THAT(refusal(), Says("summary.csv: run.json lists this file"));
}

TEST_CASE("import fails if it leaves a creature out, and still gives the others") {
  const ScratchFolder folder;
  const std::string whole = "name,ac,hp\nBog rat,12,7\n";
  CHECK(run_command({"import", folder.write("whole.csv", whole)}).status == 0);
  const Ran ran = run_command({"import", folder.write("part.csv", whole + "Wisp,,9\n")});
  CHECK(ran.status == 1);
  CHECK_THAT(ran.err, Says("Wisp is not imported"));
  CHECK_THAT(ran.out, Says("Wisp is not imported"));
  CHECK_THAT(ran.out, Says("Bog rat"));
}
