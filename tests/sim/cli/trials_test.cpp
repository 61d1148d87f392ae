// trials.csv, and two stored runs side by side.
#include <algorithm>
#include <cmath>
#include <filesystem>

#include "reports/csv.hpp"
#include "sim/api/results.hpp"
#include "tests/sim/cli/run_command.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace respite;
using namespace respite::testing;

namespace {

using Words = std::vector<std::string>;

struct Runs : ScratchFolder {
  Ran play(const std::string& out, Words more) const {
    more.insert(more.begin(), {"run", "tests/cases/knockdown.toml", "--out", path(out)});
    return run_command(more);
  }
  [[nodiscard]] reports::Table table(const std::string& file) const { return reports::from_csv(read(file)); }
  [[nodiscard]] reports::Results both() const {
    return api::open_two_runs(path("a"), path("b"), {.files = &input::disk()});
  }
};

reports::Row deaths_under(const reports::Table& table, const char* rules) {
  return table.find({{"rules", rules}, {"metric", "death_rate"}}).value();
}

double width_of(const reports::Row& row) { return row.number("high") - row.number("low"); }

}  // namespace

TEST_CASE_METHOD(Runs,
                 "trials.csv has every trial in order, on any number of threads, and gives the summary") {
  // More than wait in memory at one time.
  constexpr std::size_t kTrials = 26'000;
  REQUIRE(play("a", {"--per-trial", "--trials", "26000", "--threads", "1"}).status == 0);
  REQUIRE(play("b", {"--per-trial", "--trials", "26000", "--threads", "3"}).status == 0);
  const bool same = read("a/trials.csv") == read("b/trials.csv") && read("a/run.json") == read("b/run.json");
  CHECK(same);

  const reports::Table trials = table("a/trials.csv");
  const reports::Table summary = table("a/summary.csv");
  const std::vector<reports::Row> revised = trials.rows({{"rules", "revised"}});
  REQUIRE(trials.size() == 2 * kTrials);
  CHECK(std::ranges::is_sorted(revised, {}, [](const reports::Row& row) { return row.number("trial"); }));
  CHECK(revised.front().number("trial") == 1);
  CHECK(revised.back().number("trial") == kTrials);
  for (const char* metric : {"death_rate", "hp_max_left", "drops"}) {
    double sum = 0;
    for (const reports::Row& row : revised) sum += row.number(metric);
    CHECK(sum / kTrials ==
          Approx(summary.find({{"rules", "revised"}, {"metric", metric}})->number("estimate")));
  }
}

TEST_CASE_METHOD(Runs, "trials.csv is replaced, kept and repeated as the other files are") {
  REQUIRE(play("a", {"--per-trial", "--trials", "5"}).status == 0);
  const std::string trials = read("a/trials.csv");
  SECTION("a run repeats it from its record") {
    REQUIRE(run_command({"run", path("a/run.json"), "--out", path("b")}).status == 0);
    CHECK(read("b/trials.csv") == trials);
  }
  SECTION("a run without it leaves no stale one") {
    REQUIRE(play("a", {"--trials", "5"}).status == 0);
    CHECK_FALSE(has("a/trials.csv"));
    CHECK_FALSE(has("a-earlier"));
  }
  SECTION("an edited one is kept") {
    write("a/trials.csv", trials + "notes\n");
    REQUIRE(play("a", {"--per-trial", "--trials", "5"}).status == 0);
    CHECK(read("a-earlier/001-run/trials.csv") == trials + "notes\n");
  }
  SECTION("a user's own is in the way") {
    write("b/trials.csv", "mine");
    CHECK(play("b", {"--per-trial", "--trials", "5"}).status == 2);
    CHECK(read("b/trials.csv") == "mine");
  }
  SECTION("a report does not need it") {
    std::filesystem::remove(path("a/trials.csv"));
    CHECK(run_command({"report", path("a")}).status == 0);
  }
}

TEST_CASE_METHOD(Runs, "two runs on the same dice are paired just as one run of both would be") {
  const std::string change = "revised.dying.dc=8";
  write("easier.toml", "extends = \"revised\"\ndying.dc = 8");
  REQUIRE(play("a", {"--per-trial", "--trials", "500"}).status == 0);
  REQUIRE(play("b", {"--per-trial", "--trials", "500", "--set", change}).status == 0);
  REQUIRE(play("c", {"--trials", "500", "--rules", "revised," + path("easier.toml")}).status == 0);
  const reports::Table in_one = table("c/differences.csv");
  const reports::Row expected = deaths_under(in_one, "easier");
  REQUIRE(expected.number("high") < 0);

  const reports::Results paired = both();
  for (const char* column : {"estimate", "low", "high"}) {
    CHECK(deaths_under(paired.table("two_runs"), "revised").number(column) ==
          Approx(expected.number(column)));
    CHECK(deaths_under(paired.table("two_runs"), "standard").number(column) == 0);
  }
  CHECK(paired.table("two_setups").where({{"kind", "play"}}).distinct("what") == Words{"revised.dying.dc"});
  CHECK_THAT(api::report(paired, api::ReportFormat::brief), Says("has fewer deaths"));

  // Without the trials, the interval is the widest that sharing dice could call for.
  write("b/trials.csv", "rules,trial,death_rate\n");
  const reports::Results bounded = both();
  const reports::Table a = table("a/summary.csv");
  const reports::Table b = table("b/summary.csv");
  CHECK(width_of(deaths_under(bounded.table("two_runs"), "revised")) ==
        Approx(width_of(deaths_under(a, "revised")) + width_of(deaths_under(b, "revised"))));
}

TEST_CASE_METHOD(Runs, "two runs on different seeds are independent") {
  REQUIRE(play("a", {"--trials", "2000", "--per-trial"}).status == 0);
  REQUIRE(play("b", {"--trials", "2000", "--per-trial", "--seed", "2"}).status == 0);
  const reports::Results results = both();
  // Two shares near 0.5825, each of 2,000 trials.
  CHECK(width_of(deaths_under(results.table("two_runs"), "revised")) ==
        Approx(2 * 1.96 * std::sqrt(2 * 0.5825 * 0.4175 / 2000)).epsilon(0.05));
  const Ran ran = run_command({"report", path("a"), path("b"), "--out", path("both.html")});
  CHECK(ran.status == 0);
  CHECK_THAT(read("both.html"), Says("same scenario and rules"));

  REQUIRE(run_command({"replay", "tests/cases/knockdown.toml", "--out", path("story")}).status == 0);
  CHECK_THAT(run_command({"report", path("a"), path("story")}).err, Says("no summary.csv"));
}
