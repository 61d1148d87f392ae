#include "sim/cli/folder.hpp"

#include <sstream>

#include "sim/api/job.hpp"
#include "sim/api/results.hpp"
#include "sim/cli/journal_folder.hpp"
#include "sim/harness/comparison.hpp"
#include "tests/sim/cli/run_command.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/subjects.hpp"

using namespace respite;
using namespace respite::cli;
using namespace respite::harness;
using namespace respite::testing;

namespace {

Findings run(const Subject& subject, std::uint64_t trials) {
  Workers workers(1);
  return compare(subject, trials, workers);
}

Saved write(const ResultsFolder& folder, const reports::Results& results) {
  std::ostringstream shown;
  ProgressBar bar(shown, false);
  Workers workers(2);
  return folder.write(results, workers, bar);
}

}  // namespace

TEST_CASE("new results replace the earlier run's files and no others") {
  const ScratchFolder scratch;
  const Subject subject = known_case("knockdown");
  const ResultsFolder folder(scratch.path("out"));
  CHECK_FALSE(scratch.has("out"));

  Findings first = run(subject, 10);
  first.tables["without_exposure"] = first.tables["differences"];
  write(folder, to_results(subject, {}, first));
  scratch.write("out/sweep.csv", "mine");
  const std::string earlier = scratch.read("out/summary.csv");
  const reports::Results second = to_results(subject, {}, run(subject, 20));

  SECTION("when all can be written") {
    write(folder, second);
    CHECK(scratch.read("out/summary.csv") != earlier);
    CHECK_FALSE(scratch.has("out/without_exposure.csv"));
  }
  SECTION("and go to a folder of their own when something has got in their way") {
    std::filesystem::remove(scratch.path("out/report.html"));
    scratch.write("out/report.html/in-the-way", "");
    const Saved saved = write(folder, second);
    CHECK_THAT(saved.obstacle, Says("report.html"));
    CHECK(saved.path.parent_path() == folder.path());
    CHECK(std::filesystem::exists(saved.path / "summary.csv"));
    CHECK(scratch.read("out/summary.csv") == earlier);
    CHECK(scratch.has("out/without_exposure.csv"));
  }
  CHECK(scratch.read("out/sweep.csv") == "mine");
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    CHECK_FALSE(entry.path().filename().string().starts_with('.'));
  }
}

TEST_CASE("results that were cut short neither replace finished ones nor are replaced") {
  const ScratchFolder scratch;
  const Subject subject = known_case("knockdown");
  const ResultsFolder folder(scratch.path("out"), Keep::others);
  const auto keeps_earlier = [&](bool interrupted) {
    Findings findings = run(subject, 5);
    findings.interrupted = interrupted;
    return !write(folder, to_results(subject, {"respite run"}, findings)).kept.empty();
  };
  CHECK_FALSE(keeps_earlier(false));
  CHECK_FALSE(keeps_earlier(false));
  CHECK(keeps_earlier(true));
  CHECK(keeps_earlier(false));
}

TEST_CASE("a folder that cannot be written is refused at once") {
  const ScratchFolder scratch;
  CHECK_THROWS_WITH(ResultsFolder(scratch.write("file", "") + "/out"), Says("cannot write"));
}

TEST_CASE("the command line writes the very files that the API gives") {
  const ScratchFolder scratch;
  const std::string scenario = "tests/cases/knockdown.toml";
  REQUIRE(
      run_command({"run", scenario, "--set", "party.1.hp=26", "--trials", "30", "--out", scratch.path("out")})
          .status == 0);
  const api::Request request{.scenario = scenario, .edits = {{"party.1.hp", 26}}, .trials = 30};
  const api::Texts files = api::files_of(api::play(request, {.files = &input::disk()}).results);
  CHECK(std::ssize(files) == std::distance(std::filesystem::directory_iterator(scratch.path("out")), {}));
  for (const auto& [name, text] : files) {
    CAPTURE(name);
    CHECK((scratch.read("out/" + name) == text));
  }
}

TEST_CASE("a journal outlasts the command, until it is forgotten") {
  const ScratchFolder scratch;
  JournalFolder(scratch.path("out")).append("sweep", "one\ntwo");
  JournalFolder journals(scratch.path("out"));
  std::vector<std::string> lines;
  journals.read("sweep", [&](std::string_view line) { lines.emplace_back(line); });
  CHECK(lines == std::vector<std::string>{"one", "two"});
  journals.forget();
  CHECK(std::filesystem::is_empty(scratch.path("out")));
}

TEST_CASE("the progress bar leaves a terminal clean") {
  std::ostringstream shown;
  ProgressBar(shown, true).show({.label = "second", .done = 0.75, .seconds_left = 2});
  CHECK_THAT(shown.str(), Says("second [#") && Says("75%, about 2 s left"));
  CHECK(shown.str().ends_with("\r\x1b[K"));
}
