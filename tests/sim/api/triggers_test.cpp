// The studies reach a trigger by its name. One character drops once, and loses a tenth of its maximum and a
// fifth.
#include "sim/api/job.hpp"
#include "sim/input/formats.hpp"
#include "tests/support/catch.hpp"

using namespace respite;
using namespace respite::api;

namespace {

constexpr const char* kScenario = R"(
rules = [
  { name = "plain", extends = "standard", dying = { death_saves = false } },
  { name = "harsh", extends = "standard", dying = { death_saves = false }, triggers = { nick = { on = "drop", scar = 10 }, gash = { on = "drop", scar = 20 } } },
]
afterwards = false
party = [{ level = 4, hit_die = "d10", hp = 100, ac = 10 }]
stage = [{ steps = [{ hazard = "100" }] }]
)";

double estimate_of(Study study, const char* table, std::vector<reports::Match> matches) {
  input::ServedFiles files{[](const std::string& path) {
    return path == "fall.toml" ? std::optional<std::string>(kScenario) : std::nullopt;
  }};
  const Request request{
      .scenario = "fall.toml", .trials = 100, .metric = "hp_max_left", .study = std::move(study)};
  matches.push_back({"metric", "hp_max_left"});
  return play(request, {.files = &files, .threads = 1})
      .results.table(table)
      .find(matches)
      .value()
      .number("estimate");
}

}  // namespace

TEST_CASE("explain gives each trigger its share") {
  CHECK(estimate_of(ExplainOptions{}, "explain", {{"clause", "nick"}}) == Approx(-0.1));
  CHECK(estimate_of(ExplainOptions{}, "explain", {{"clause", "gash"}}) == Approx(-0.2));
}

TEST_CASE("sensitivity tries a rule set without each trigger") {
  CHECK(estimate_of(SensitivityOptions{}, "sensitivity", {{"setting", "harsh.triggers.gash"}}) ==
        Approx(-0.1));
}

TEST_CASE("tune finds a trigger's amount") {
  const TuneOptions halving{.range = studies::parse_range("harsh.triggers.gash.scar=0..80"), .target = 0.5};
  CHECK(estimate_of(halving, "tune", {}) == Approx(40).margin(1));
}
