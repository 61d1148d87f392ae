// Every kind of request, with files that exist only in memory.
#include <atomic>
#include <filesystem>
#include <thread>

#include "sim/api/catalogue.hpp"
#include "sim/api/check.hpp"
#include "sim/api/import.hpp"
#include "sim/api/job.hpp"
#include "sim/api/results.hpp"
#include "sim/api/wording.hpp"
#include "sim/harness/workers.hpp"
#include "sim/studies/replay.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/journals.hpp"

using namespace respite;
using namespace respite::api;

namespace {

// Two traps of 5 leave 10 of 20 hit points, unless the rest between them restores the first.
constexpr const char* kScenario = R"(
rules = ["../rules/harsh.toml", "../rules/kind.toml"]
include = "hero.toml"
policy = "relentless"
tactics.hit_dice = "until-full"
[[stage]]
days = 1
night = "none"
steps = [{ hazard = "5" }, { rest = "1 h" }, { hazard = "5" }]
)";

constexpr const char* kHero = R"(
[[party]]
name = "Hero"
level = 1
hit_die = "d10"
con = 20
hp = 20
ac = 16
)";

constexpr const char* kStatBlock = R"(Bog Rat
Tiny beast, unaligned
Armor Class 12
Hit Points 7 (2d6)
Speed 30 ft.
STR 7 (-2) DEX 15 (+2) CON 11 (+0) INT 2 (-4) WIS 10 (+0) CHA 4 (-3)
Challenge 1/8 (25 XP)
Actions
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 4 (1d4 + 2) piercing damage.
)";

struct InMemory {
  Texts texts{
      {"game/traps.toml", kScenario},
      {"game/hero.toml", kHero},
      {"rules/kind.toml", "extends = \"standard\""},
      {"rules/harsh.toml", "extends = \"kind.toml\"\nname = \"harsh\"\nrests.short.duration = \"2 h\""},
      {"rat.txt", kStatBlock}};
  input::ServedFiles files{[this](const std::string& path) {
    const auto found = texts.find(path);
    return found == texts.end() ? std::nullopt : std::optional(found->second);
  }};
  Host host{.files = &files, .threads = 2};

  [[nodiscard]] reports::Results results_of(Study study,
                                            std::optional<std::string> metric = "hp_left") const {
    return play({.scenario = "game/traps.toml",
                 .trials = 20,
                 .metric = std::move(metric),
                 .study = std::move(study)},
                host)
        .results;
  }

  void save(const reports::Results& results) {
    for (const auto& [name, text] : files_of(results)) texts["out/" + name] = text;
  }
};

double figure(const reports::Results& results, const char* table, std::vector<reports::Match> matches) {
  matches.push_back({"metric", "hp_left"});
  return results.table(table).find(matches).value().number("estimate");
}

}  // namespace

TEST_CASE_METHOD(InMemory, "a run reads a scenario and all that it names from the host") {
  std::vector<std::string> read;
  host.on_files_read = [&](const std::vector<std::string>& paths, std::string_view) { read = paths; };
  const reports::Results results = results_of(RunOptions{}, {});
  CHECK(figure(results, "summary", {{"rules", "harsh"}}) == Approx(0.5));
  CHECK(figure(results, "summary", {{"rules", "kind"}}) == Approx(0.75));
  CHECK(read.size() == 5);

  const Request edited{.scenario = "game/traps.toml", .edits = {{"party.1.hp", 40}}, .trials = 1};
  CHECK(figure(play(edited, host).results, "summary", {{"rules", "harsh"}}) == Approx(0.75));
}

TEST_CASE_METHOD(InMemory, "each study is played from memory") {
  CHECK(figure(results_of(RunOptions{.precision = 0.5}), "differences", {}) == Approx(0.25));
  CHECK(figure(results_of(ExplainOptions{}), "explain", {{"clause", "total"}}) == Approx(0.25));
  CHECK(results_of(SensitivityOptions{}).tables.contains("sensitivity"));
  CHECK(figure(results_of(BalanceOptions{}), "explain", {{"clause", "total"}}) == Approx(0.25));
  CHECK_THAT(report(results_of(ReplayOptions{.trial = 3}), ReportFormat::terminal),
             Says("Hero has 15 of 20 hit points"));

  const reports::Results swept = results_of(SweepOptions{{{"party.1.hp", {20, 50}}}});
  CHECK(figure(swept, "sweep", {{"party.1.hp", 50}, {"rules", "harsh"}}) == Approx(0.8));
  // 1 - 5 / hp is 0.9 at 50.
  const reports::Results tuned = results_of(TuneOptions{studies::parse_range("party.1.hp=30..70"), 0.9});
  CHECK(figure(tuned, "tune", {}) == Approx(50).margin(2));
}

TEST_CASE_METHOD(InMemory, "every thread reads from the same source") {
  harness::Workers workers(2);
  const input::ReadingFrom source(files);
  std::atomic<int> found = 0;
  std::atomic<int> begun = 0;
  workers.for_each(2, [&](std::size_t) {
    // Each job waits for the other, so that they are on two threads.
    for (++begun; begun < 2;) std::this_thread::yield();
    found += static_cast<int>(input::files().is_file("rat.txt"));
  });
  CHECK(found == 2);
}

TEST_CASE_METHOD(InMemory, "what the host does not serve is not looked for on disk") {
  const std::string on_disk = "tests/cases/knockdown.toml";
  REQUIRE(std::filesystem::exists(on_disk));
  CHECK_THROWS_WITH(Job({.scenario = on_disk}, host), Says("cannot be read"));
  CHECK_THROWS_WITH(Job({.scenario = on_disk}, {}), Says("cannot be read"));
  CHECK_THROWS_WITH(show({.name = on_disk}), Says("cannot be read"));
  CHECK_THROWS_WITH(import_creatures({on_disk}, host), Says("cannot be read"));
  CHECK(check({on_disk}, host).problems.any());
}

TEST_CASE_METHOD(InMemory, "a request that makes no sense is bad input") {
  CHECK_THROWS_AS(Job({.trials = 0}, host), input::BadInput);
  CHECK_THROWS_AS(Job({.seed = kMaxSeed + 1}, host), input::BadInput);
  CHECK_THROWS_AS(Job({.study = ReplayOptions{.trial = 0}}, host), input::BadInput);
  CHECK_THROWS_WITH(results_of(SweepOptions{{{"level", {}}}}), Says("something to vary"));
  CHECK_THROWS_WITH(results_of(TuneOptions{.range = {{"days", 2, 2}}}), Says("lower number"));
  texts["rules/kind.toml"] = "extends = \"../rules/./harsh.toml\"";
  CHECK_THROWS_WITH(results_of(RunOptions{}, {}), Says("cycle"));
}

TEST_CASE_METHOD(InMemory, "the host follows a run, and stops it") {
  std::vector<double> trials;
  std::atomic<bool> enough = false;
  double done = 0;
  host.progress_pause = {};
  host.on_progress = [&](const harness::Headway& headway) { done = headway.done; };
  host.on_results_so_far = [&](const reports::Results& results) {
    trials.push_back(results.table("summary").rows().front().number("trials"));
    enough = trials.size() == 3;
  };
  host.should_stop = [&] { return enough.load(); };
  const Played played = play({.scenario = "game/traps.toml", .trials = 1000}, host);
  CHECK(trials == std::vector<double>{100, 200, 400});
  CHECK(played.interrupted);
  CHECK(played.extent == "the first 400 trials");
  CHECK((done > 0 && done <= 0.4));
}

TEST_CASE_METHOD(InMemory, "a stopped sweep is taken up from the host's journal") {
  testing::JournalsInMemory journals;
  host.threads = 1;
  host.journals = &journals;
  host.should_stop = [&] { return !journals.texts.empty(); };
  const SweepOptions sweep{{{"party.1.hp", {20, 30, 50}}}};
  CHECK(results_of(sweep).table("sweep").distinct("party.1.hp").size() == 1);

  std::size_t resumed = 0;
  host.should_stop = {};
  host.on_resuming = [&](std::size_t finished, std::size_t) { resumed = finished; };
  CHECK(results_of(sweep).table("sweep").distinct("party.1.hp").size() == 3);
  CHECK(resumed == 1);
}

TEST_CASE_METHOD(InMemory, "results are saved, opened and reported") {
  const reports::Results results = results_of(RunOptions{}, {});
  save(results);
  const reports::Results opened = open_results("out", host);
  CHECK(opened.warnings.empty());
  for (const ReportFormat format : {ReportFormat::markdown, ReportFormat::terminal})
    CHECK(report(opened, format) == report(results, format));
  CHECK_THAT(report(opened, ReportFormat::html), Says("</html>"));

  texts["out/summary.csv"].replace(texts["out/summary.csv"].find("0.75"), 4, "0.76");
  CHECK_THAT(open_results("out", host).warnings.at(0), Says("summary.csv has been changed"));
  CHECK_THROWS_WITH(open_results("game", host), Says("no run.json"));
}

TEST_CASE_METHOD(InMemory, "a request is repeated from its words, and from its record alone") {
  const Study study = GENERATE(Study(SweepOptions{{{"stage.1.steps.1.hazard", {"1d4", "2d6"}}}}),
                               Study(TuneOptions{studies::parse_range("party.1.hp=30..70"), 0.9}),
                               Study(ReplayOptions{.trial = 7, .fight = studies::kEveryFight}),
                               Study(RunOptions{.precision = 0.25}));
  const Request request{.scenario = "game/traps.toml",
                        .rules = {"standard", "rules/harsh.toml"},
                        .edits = {{"stage.1.steps.3.hazard", "1d6"}},
                        .seed = 9,
                        .trials = 30,
                        .metric = "hp_left",
                        .study = study};
  const reports::Results results = play(request, host).results;
  CHECK(files_of(play(request_from(arguments_of(request), host), host).results) == files_of(results));

  texts.clear();
  save(results);
  CHECK(play(request_to_repeat("out/run.json", host), host).results.tables == results.tables);
}

TEST_CASE_METHOD(InMemory, "files are checked") {
  texts["slip.toml"] = "extends = \"standard\"\nrests.short.duratoin = \"2 h\"";
  const Checked checked = check({"game/traps.toml", "rules/harsh.toml", "rat.txt", "slip.toml"}, host);
  CHECK_THAT(checked.files.at(0).reading.value(), Says("a scenario") && Says("Hero"));
  CHECK_THAT(checked.files.at(1).reading.value(), Says("a rule set"));
  CHECK_THAT(checked.files.at(2).reading.value(), Says("Bog Rat, 7 hp, AC 12"));
  CHECK_FALSE(checked.files.at(3).reading);
  const input::Problem& problem = checked.problems.errors().at(0);
  CHECK(problem.place.line() == 2);
  CHECK(problem.suggestion == "duration");
}

TEST_CASE_METHOD(InMemory, "things are listed and shown") {
  CHECK_THAT(list("rule"), Says("revised"));
  CHECK(names_of_kind("classes").size() == 12);
  CHECK_THAT(show({.name = "ogre"}), Says("Greatclub"));
  CHECK_THAT(show({.name = "game/traps.toml"}, host), Says("Hero"));
  CHECK_THAT(json_schema(FileKind::rules), Says("spend_dice"));
  texts["new.toml"] = starter(FileKind::scenario);
  CHECK_FALSE(check({"new.toml"}, host).problems.any());
}

TEST_CASE_METHOD(InMemory, "creatures are imported") {
  const ImportedCreatures imported = import_creatures({"rat.txt"}, host);
  CHECK(imported.monsters == 1);
  CHECK(imported.left_out.empty());
  texts["rats.toml"] = imported.toml;
  CHECK_THAT(check({"rats.toml"}, host).files.at(0).reading.value(), Says("Bog Rat, 7 hp, AC 12"));
}
