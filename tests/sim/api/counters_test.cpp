// A rule set's counters as metrics, in every study.
#include "sim/api/check.hpp"
#include "sim/api/job.hpp"
#include "sim/api/results.hpp"
#include "sim/input/formats.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/journals.hpp"

using namespace respite;
using namespace respite::api;

namespace {

// Frail dies on the second day. If there are more days, Tough dies on the third.
constexpr const char* kScenario = R"(
policy = "relentless"
exposure = 0
afterwards = false
party = [
  { name = "Tough", level = 4, hit_die = "d10", con = 10, hp = 100, ac = 10 },
  { name = "Frail", level = 2, hit_die = "d10", con = 10, hp = 5, ac = 10 },
]
stage = [{ days = 1 }, { steps = [{ hazard = "30" }] }, { steps = [{ hazard = "500" }] }, { days = 2 }]
)";

using Names = std::vector<std::string>;
using Numbers = std::vector<double>;

std::string rule_set(const char* counters) {
  return std::string("extends = 'standard'\n[counters]\n") + counters;
}

struct Counting {
  Texts texts{{"road.toml", kScenario},
              {"poor.toml", rule_set("grit = { start = 'level' }\ncoin = { of = 'party', start = 7 }")},
              {"rich.toml", rule_set("coin = { of = 'party', start = 10 }\nGrit = { start = 1 }")}};
  input::ServedFiles files{[this](const std::string& path) {
    const auto found = texts.find(path);
    return found == texts.end() ? std::nullopt : std::optional(found->second);
  }};
  Host host{.files = &files, .threads = 2};

  [[nodiscard]] reports::Results results_of(Names rules, Study study = {},
                                            std::optional<std::string> metric = {}, int days = 2) const {
    const Request request{.scenario = "road.toml",
                          .rules = std::move(rules),
                          .edits = {{"days", days}},
                          .trials = 200,
                          .metric = std::move(metric),
                          .study = std::move(study)};
    return play(request, host).results;
  }
};

Numbers column(const reports::Results& results, const char* table, const std::vector<reports::Match>& matches,
               const char* name = "estimate") {
  Numbers numbers;
  for (const reports::Row& row : results.table(table).rows(matches)) numbers.push_back(row.number(name));
  return numbers;
}

}  // namespace

TEST_CASE_METHOD(Counting, "counters are matched by name, and a rule set without one counts 0") {
  const reports::Results results = results_of({"poor.toml", "rich.toml", "standard"});
  // Only Tough is left, of two.
  CHECK(column(results, "summary", {{"metric", "grit"}}) == Numbers{2, 0.5, 0});
  CHECK(column(results, "summary", {{"metric", "coin"}}) == Numbers{7, 10, 0});
  CHECK(column(results, "summary", {{"metric", "coin"}, {"rules", "standard"}}, "high") == Numbers{0});
  CHECK(column(results, "differences", {{"metric", "grit"}}) == Numbers{-1.5, -2});
  CHECK(column(results, "differences", {{"metric", "coin"}}) == Numbers{3, -7});
  CHECK(column(results, "by_character", {{"metric", "grit"}}) == Numbers{4, 0, 1, 0, 0, 0});
  CHECK(column(results, "by_character", {{"metric", "coin"}}).empty());

  const input::Node record = input::parse_json(results.run_json, "run.json");
  const std::vector<input::Node>& metrics = record["metrics"].items();
  CHECK(input::find_path(record, "metrics.coin.counter")->text() == "party");
  CHECK_FALSE(metrics.front().has("counter"));
}

TEST_CASE_METHOD(Counting, "rule sets that differ only in a counter's name are told apart") {
  texts["one.toml"] = rule_set("hope = { start = 2 }");
  texts["other.toml"] = rule_set("luck = { start = 2 }");
  const reports::Results results = results_of({"one.toml", "other.toml"});
  CHECK(column(results, "summary", {{"metric", "hope"}}) == Numbers{1, 0});
  CHECK(column(results, "summary", {{"metric", "luck"}}) == Numbers{0, 1});
}

TEST_CASE_METHOD(Counting, "counters are followed by day, through a trial that ends early") {
  const reports::Results results = results_of({"standard", "poor.toml"}, {}, {}, 5);
  CHECK(column(results, "by_day", {{"metric", "grit"}, {"rules", "poor"}}) == Numbers{3, 2, 0, 0, 0});
  CHECK(column(results, "by_day", {{"metric", "coin"}, {"rules", "poor"}}) == Numbers(5, 7));
  CHECK(column(results, "by_day", {{"metric", "coin"}, {"rules", "standard"}}) == Numbers(5, 0));
}

TEST_CASE_METHOD(Counting, "supplies run down by one a character each night") {
  const Request request{.scenario = "road.toml",
                        .rules = {"standard", "supplies"},
                        .edits = {input::parse_edit("stage=[{ days = 4 }]")},
                        .trials = 3};
  CHECK(column(play(request, host).results, "by_day", {{"metric", "supplies"}, {"rules", "supplies"}}) ==
        Numbers{4, 2, 0, 0});
}

TEST_CASE_METHOD(Counting, "counters are in the reports, made at once or from stored results") {
  const reports::Results pair = results_of({"standard", "poor.toml"});
  CHECK_THAT(report(pair, ReportFormat::terminal), Says("Grit") && Says("Coin"));
  CHECK_THAT(report(pair, ReportFormat::html), Says("counter-grit-by-day") && Says("counter-coin-by-day"));
  CHECK_THAT(report(results_of({"standard", "poor.toml", "rich.toml"}), ReportFormat::terminal),
             Says("Coin"));
  for (const auto& [name, text] : files_of(pair)) texts["out/" + name] = text;
  CHECK(report(open_results("out", host), ReportFormat::html) == report(pair, ReportFormat::html));
}

TEST_CASE_METHOD(Counting, "a sweep has the counters of all its cells") {
  testing::JournalsInMemory journals;
  host.journals = &journals;
  // The baseline is played once for both cells.
  const SweepOptions coins{{{"rich.counters.coin.start", {1, 20}}}};
  const reports::Results results = results_of({"poor.toml", "rich.toml"}, coins, "coin");
  CHECK(column(results, "sweep", {{"metric", "coin"}}) == Numbers{7, 1, 7, 20});
  CHECK(column(results, "sweep_differences", {{"metric", "coin"}}) == Numbers{-6, 13});
  CHECK(results.table("crossings").rows({{"metric", "coin"}, {"direction", "up"}}).size() == 1);
  CHECK(results_of({"poor.toml", "rich.toml"}, coins, "coin").tables == results.tables);

  const SweepOptions luck{
      {{"standard.counters.luck", {input::Node::table({{"start", 2}}), input::Node::table({{"start", 6}})}}}};
  const reports::Results added = results_of({"standard"}, luck, "luck");
  CHECK(column(added, "sweep", {{"metric", "luck"}}) == Numbers{1, 3});
  CHECK_THAT(report(added, ReportFormat::terminal), Says("Luck"));
}

TEST_CASE_METHOD(Counting, "the studies take a counter as their metric") {
  const Names rules{"poor.toml", "rich.toml"};
  const reports::Results explained = results_of(rules, ExplainOptions{}, "coin");
  CHECK(column(explained, "explain", {{"metric", "coin"}, {"clause", "total"}}) == Numbers{3});
  CHECK(column(explained, "explain", {{"metric", "grit"}, {"clause", "total"}}) == Numbers{-1.5});
  CHECK_FALSE(column(explained, "explain_alone", {{"metric", "coin"}, {"estimate", 3}}).empty());
  texts["laden.toml"] = rule_set("coin = { of = 'party', start = 7, ac = 1 }");
  CHECK(column(results_of({"standard", "laden.toml"}, ExplainOptions{}, "coin"), "explain",
               {{"metric", "coin"}, {"clause", "total"}}) == Numbers{7});

  const Numbers differences = column(results_of(rules, SensitivityOptions{}, "coin"), "sensitivity", {});
  REQUIRE_FALSE(differences.empty());
  CHECK(differences == Numbers(differences.size(), 3));

  const TuneOptions tune{studies::parse_range("rich.counters.coin.start=1..17")};
  CHECK(column(results_of(rules, tune, "coin"), "tune", {}).at(0) == Approx(7).margin(0.01));
  CHECK_THROWS_WITH(results_of(rules, ExplainOptions{}, "coni"), Says("did you mean \"coin\""));
}

TEST_CASE_METHOD(Counting, "a counter may not have the name of a built-in metric") {
  texts["clash.toml"] = rule_set("Retreats = {}");
  const auto refusal = Says("clash.toml:3: the counter \"Retreats\" has the name of a built-in metric");
  CHECK_THROWS_WITH(Job({.scenario = "road.toml", .rules = {"clash.toml"}}, host), refusal);
  CHECK_THROWS_WITH(check({"clash.toml"}, host).problems.throw_if_any(), refusal);
}
