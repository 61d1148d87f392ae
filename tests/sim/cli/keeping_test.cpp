// No command destroys a user's file, or results that are still wanted.
#include <sys/stat.h>

#include "sim/api/checksum.hpp"
#include "sim/input/formats.hpp"
#include "tests/sim/cli/run_command.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

using namespace respite;
using namespace respite::testing;

namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// The working folder, while it lives.
class Desk : public ScratchFolder {
 public:
  Desk() {
    fs::copy("tests/cases/knockdown.toml", path("trap.toml"));
    fs::current_path(path(""));
  }
  ~Desk() {
    std::error_code ignored;
    fs::current_path(before_, ignored);
  }

 private:
  fs::path before_ = fs::current_path();
};

Ran play(const std::string& command, Words more = {}) {
  more.insert(more.begin(), {command, "trap.toml", "--trials", "5"});
  return run_command(more);
}

}  // namespace

TEST_CASE("without --out, all earlier results are kept whole beside the latest") {
  const Desk desk;
  REQUIRE(play("explain").status == 0);
  const std::string explained = desk.read("results/explain.csv");
  CHECK_THAT(play("run").out, Says("earlier results are kept in results-earlier/001-explain"));
  CHECK_THAT(play("run", {"--seed", "2"}).out, Says("results-earlier/002-run"));
  CHECK(desk.read("results-earlier/001-explain/explain.csv") == explained);
  CHECK_FALSE(desk.has("results/explain.csv"));
  CHECK(input::read_document("results/run.json")["seed"].integer() == 2);
  CHECK(run_command({"report", "results-earlier/001-explain", "--format", "markdown"}).status == 0);
}

TEST_CASE("with --out, only the untouched results of the same command are replaced") {
  const Desk desk;
  REQUIRE(play("run", {"--out", "out"}).status == 0);
  SECTION("the same command") {
    fs::permissions("out/summary.csv", fs::perms::owner_read | fs::perms::owner_write);
    REQUIRE(run_command({"report", "out"}).status == 0);
    REQUIRE(play("run", {"--out", "out", "--seed", "2"}).status == 0);
    CHECK_FALSE(desk.has("out-earlier"));
    CHECK(fs::status("out/summary.csv").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
  }
  SECTION("another command") {
    REQUIRE(play("explain", {"--out", "out"}).status == 0);
    CHECK(desk.has("out-earlier/001-run/summary.csv"));
  }
  SECTION("a file with notes added") {
    const std::string name = GENERATE("summary.csv", "report.html", "run.json");
    const std::string edited = desk.read("out/" + name) + (name == "run.json" ? " " : "my notes\n");
    desk.write("out/" + name, edited);
    REQUIRE(play("run", {"--out", "out"}).status == 0);
    const bool kept = desk.read("out-earlier/001-run/" + name) == edited;
    CHECK(kept);
  }
}

TEST_CASE("results in the working folder are kept inside it") {
  const Desk desk;
  REQUIRE(play("explain", {"--out", "."}).status == 0);
  REQUIRE(play("run", {"--out", "."}).status == 0);
  CHECK(desk.has("earlier/001-explain/explain.csv"));
  CHECK(desk.has("trap.toml"));
}

TEST_CASE("a user's file with the name of a result stops the command before it plays") {
  const Desk desk;
  const std::string name = GENERATE("summary.csv", "report.html", "run.json");
  const bool among_results = GENERATE(false, true);
  if (among_results) REQUIRE(play("run").status == 0);
  const std::string text = name == "run.json" ? "{\"mine\": 1}" : "mine";
  desk.write("results/" + name, text);
  const Ran ran = play("run");
  CHECK(ran.status == 2);
  CHECK_THAT(ran.err, Says("is not a file that Respite wrote"));
  CHECK(ran.out.empty());
  CHECK(desk.read("results/" + name) == text);
}

TEST_CASE("a link with the name of a result is left a link") {
  const Desk desk;
  fs::create_directory("results");
  fs::create_symlink(GENERATE("../trap.toml", "../nowhere"), "results/summary.csv");
  CHECK(play("run").status == 2);
  CHECK(fs::is_symlink("results/summary.csv"));
  CHECK_FALSE(desk.has("nowhere"));
}

TEST_CASE("a received run.json cannot claim a user's files") {
  const Desk desk;
  REQUIRE(play("run", {"--out", "out"}).status == 0);
  input::Node record = input::read_document("out/run.json");
  for (const char* name : {"budget.csv", "../taxes.csv"}) {
    record.find("files")->push_back(name);
    desk.write(std::string("out/") + name, "item,cost\ndice,4\n");
  }
  record.find("files")->push_back("mine.csv");
  desk.write("out/mine.csv", "idea,estimate,low,high\n");
  desk.write("out/run.json", input::to_json(record));
  REQUIRE(play("run", {"--out", "out"}).status == 0);
  CHECK(desk.read("out/budget.csv") == "item,cost\ndice,4\n");
  CHECK(desk.has("taxes.csv"));
  CHECK(desk.has("out/mine.csv"));
}

TEST_CASE("a true checksum in a received run.json does not make a user's file ours") {
  const Desk desk;
  REQUIRE(play("run", {"--out", "out"}).status == 0);
  const auto [name, text] =
      GENERATE(table<std::string, std::string>({{"mine.csv", "idea,estimate,low,high\n"},
                                                {"classes.csv", "teacher,room\n"},
                                                {"house.toml", "extends = 'revised'\n"},
                                                {"tuned.toml", "extends = 'revised'\n"}}));
  desk.write("out/" + name, text);
  input::Node record = input::read_document("out/run.json");
  record.find("files")->push_back(name);
  record.find("checksums")->set(name, api::checksum_of_text(text));
  record.find("checksums")->set("run.json", api::kBlankSeal);
  desk.write("out/run.json", api::sealed(input::to_json(record)));
  REQUIRE(play("run", {"--out", "out"}).status == 0);
  CHECK(desk.read("out/" + name) == text);
}

TEST_CASE("the drafts that a kill left are cleared, and no other hidden file") {
  const Desk desk;
  const Words drafts{"results/.sweep.csv.4242.respite-draft", "results/.summary.csv.4242.new"};
  const Words others{"results/.budget.csv.2024.new", "results/.gitignore", "results/.summary.csv.my.new"};
  for (const Words& names : {drafts, others}) {
    for (const std::string& name : names) desk.write(name, "");
  }
  REQUIRE(play("run").status == 0);
  for (const std::string& name : drafts) CHECK_FALSE(desk.has(name));
  for (const std::string& name : others) CHECK(desk.has(name));
}

TEST_CASE("report --out replaces a report and nothing else") {
  const Desk desk;
  REQUIRE(play("run").status == 0);
  const std::string format = GENERATE("html", "markdown", "terminal");
  const auto report_to = [&](const std::string& file) {
    return run_command({"report", "results", "--format", format, "--out", file}).status;
  };
  CHECK(report_to("post") == 0);
  CHECK(report_to("post") == 0);
  fs::create_symlink("post", "to-post");
  CHECK(report_to("to-post") == 0);
  CHECK(fs::is_symlink("to-post"));

  desk.write("edited", "My own opening.\n" + desk.read("post"));
  fs::create_symlink("trap.toml", "to-trap");
  for (const char* file : {"trap.toml", "results/run.json", "results/summary.csv", "edited", "to-trap"}) {
    CAPTURE(file);
    const std::string before = desk.read(file);
    CHECK(report_to(file) == 2);
    const bool untouched = desk.read(file) == before;
    CHECK(untouched);
  }
  REQUIRE(mkfifo("pipe", 0600) == 0);
  CHECK(report_to("pipe") == 2);
  CHECK(fs::is_fifo("pipe"));
}

TEST_CASE("a page that was touched up by hand is kept when it is made again") {
  const Desk desk;
  REQUIRE(play("run").status == 0);
  desk.write("results/report.html", desk.read("results/report.html") + "<p>Mine</p>");
  CHECK_THAT(run_command({"report", "results"}).out, Says("kept in results-earlier/001-run"));
  CHECK(desk.read("results-earlier/001-run/report.html").ends_with("<p>Mine</p>"));
}
