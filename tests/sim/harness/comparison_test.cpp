#include "sim/harness/comparison.hpp"

#include <cmath>
#include <thread>

#include "tests/support/catch.hpp"
#include "tests/support/subjects.hpp"

using namespace respite;
using namespace respite::harness;
using namespace respite::testing;

namespace {

Findings run(const Subject& subject, std::uint64_t trials, std::size_t threads = 2) {
  Workers workers(threads);
  return compare(subject, trials, workers);
}

stats::Estimate summary(const Findings& findings, const char* rules, const char* metric) {
  return estimate_in(findings, "summary", {{"rules", rules}, {"metric", metric}});
}

const Findings& patrol_week() {
  static const Findings kFindings = run(known_case("patrol-week"), 1500);
  return kFindings;
}

}  // namespace

TEST_CASE("a run finds the known death rates and their difference") {
  const Findings findings = run(known_case("knockdown"), 20'000);
  CHECK(agrees(summary(findings, "standard", "death_rate"), kStandardDeath));
  CHECK(agrees(summary(findings, "revised", "death_rate"), kRevisedDeath));
  CHECK(agrees(estimate_in(findings, "differences", {{"metric", "death_rate"}}),
               kRevisedDeath - kStandardDeath));
  CHECK(estimate_in(findings, "breakdown", {{"rules", "revised"}, {"topic", "fatal_drop"}, {"item", "1"}}) ==
        summary(findings, "revised", "death_rate"));
  CHECK_FALSE(findings.tables.at("summary").find({{"metric", "rounds_per_fight"}}));
}

TEST_CASE("shares are exact, and no deaths seen gives an upper bound") {
  const Findings findings = run(known_case("knockdown", {"stage.1.steps.1.hazard=\"6\""}), 1000);
  CHECK(summary(findings, "revised", "hp_left").value == 0.75);
  CHECK(estimate_in(findings, "among_living", {{"metric", "hp_left"}, {"quantile", "p10"}}).value == 0.75);
  const stats::Estimate deaths = summary(findings, "revised", "death_rate");
  CHECK(deaths.low == 0);
  CHECK(deaths.high == Approx(1 - std::pow(0.025, 1e-3)));
  CHECK(estimate_in(findings, "differences", {{"metric", "death_rate"}}).high > 0);
}

TEST_CASE("a character alive with under half its maximum is lost") {
  // 13 past zero leaves a maximum of 11 of 24.
  const Findings findings = run(known_case("knockdown", {"stage.1.steps.1.hazard=\"37\""}), 200);
  CHECK(summary(findings, "revised", "lost").value == 1);
  CHECK(summary(findings, "revised", "death_rate").value < 1);
  CHECK(summary(findings, "standard", "lost") == summary(findings, "standard", "death_rate"));
}

TEST_CASE("a day's running totals are those of a run that ends on that day") {
  const Findings three_days = run(known_case("patrol-week", {"days=3"}), 1500);
  for (const char* metric : {"drops", "deaths", "rounds_per_fight"}) {
    CAPTURE(metric);
    const auto after = [&](int day) {
      return estimate_in(patrol_week(), "by_day", {{"rules", "revised"}, {"day", day}, {"metric", metric}});
    };
    const stats::Estimate expected = summary(three_days, "revised", metric);
    REQUIRE(expected.value > 0);
    CHECK(after(3).value == Approx(expected.value));
    CHECK(after(3).high == Approx(expected.high));
    CHECK(after(7) == summary(patrol_week(), "revised", metric));
  }
}

TEST_CASE("the tables agree with each other") {
  const Findings& findings = patrol_week();
  const auto total = [&](const char* metric) { return summary(findings, "revised", metric).value; };
  REQUIRE(total("deaths") > 0);
  CHECK(total("deaths_in_wipes") + total("deaths_otherwise") == Approx(total("death_rate")));
  for (const char* topic : {"cause_of_death", "killer"}) {
    CHECK(sum_in(findings, "breakdown", {{"rules", "revised"}, {"topic", topic}}) == Approx(total("deaths")));
  }
  CHECK(sum_in(findings, "breakdown", {{"rules", "revised"}, {"topic", "quality"}}) == Approx(1));
  for (const char* metric : {"death_rate", "lost", "hp_left", "hp_max_left", "hit_dice_left"}) {
    CAPTURE(metric);
    CHECK(sum_in(findings, "by_character", {{"rules", "revised"}, {"metric", metric}}) / 4 ==
          Approx(total(metric)));
    CHECK(estimate_in(findings, "by_day", {{"rules", "revised"}, {"day", 7}, {"metric", metric}}) ==
          summary(findings, "revised", metric));
  }
  CHECK(findings.tables.at("among_living").find({{"rules", "revised"}, {"day", 7}})->number("share_alive") ==
        Approx(1 - total("death_rate")));
}

TEST_CASE("pairing takes at least a third off the variance of a difference") {
  const auto variance = [](const stats::Estimate& estimate) { return std::pow(estimate.half_width(), 2); };
  const double independent = variance(summary(patrol_week(), "standard", "death_rate")) +
                             variance(summary(patrol_week(), "revised", "death_rate"));
  CHECK(variance(estimate_in(patrol_week(), "differences", {{"metric", "death_rate"}})) <=
        independent * 2 / 3);
}

TEST_CASE("the number of threads changes no byte") {
  const Subject subject = known_case("patrol-week");
  const reports::Results one = to_results(subject, {}, run(subject, 150, 1));
  const reports::Results many = to_results(subject, {}, run(subject, 150, 5));
  CHECK(one.tables == many.tables);
  CHECK(one.run_json == many.run_json);
}

TEST_CASE("identical rule sets differ by exactly 0 in every metric") {
  const Subject subject = known_case("patrol-week");
  const input::Node& revised = subject.documents().rule_sets[1].document;
  const Findings findings = run(subject.with_rule_sets({{"one", revised}, {"other", revised}}), 50);
  const reports::Table& differences = findings.tables.at("differences");
  CHECK(2 * differences.size() == findings.tables.at("summary").size());
  CHECK(differences.rows({{"estimate", 0}, {"low", 0}, {"high", 0}}).size() == differences.size());
}

TEST_CASE("a stopped run holds an unbroken run of trials") {
  const Subject subject = known_case("knockdown");
  std::atomic<bool> stop = false;
  Workers workers(3, nullptr, [&stop] { return stop.load(); });
  Comparison comparison(subject);
  REQUIRE(comparison.experiment().play(100, workers));
  // The run may be stopped at any moment; the pause only makes it likely to be in the thick of it.
  const std::jthread stopper([&stop] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    stop = true;
  });
  CHECK_FALSE(comparison.experiment().play(kMaxTrials, workers));
  const Findings stopped = comparison.findings(workers);
  CHECK(stopped.tables == run(subject, stopped.trials, 1).tables);
}

TEST_CASE("an abandoned trial is never tallied, and leaves no hole") {
  const Subject subject = known_case("patrol-week");
  std::atomic<bool> stop = false;
  Workers workers(3, nullptr, [&stop] { return stop.load(); }, &stop);
  Comparison comparison(subject);
  REQUIRE(comparison.experiment().play(20, workers));
  const std::jthread stopper([&stop] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    stop = true;
  });
  CHECK_FALSE(comparison.experiment().play(kMaxTrials, workers));
  const Findings stopped = comparison.findings(workers);
  CHECK(stopped.trials >= 20);
  CHECK(stopped.tables == run(subject, stopped.trials, 1).tables);
}

TEST_CASE("where there is exposure, the difference is also given without it") {
  const Findings exposed = run(known_case("patrol-week", {"exposure={ squalid = 1, poor = 1 }"}), 60);
  const Findings unexposed = run(known_case("patrol-week"), 60);
  CHECK(exposed.tables.at("without_exposure") == unexposed.tables.at("differences"));
  CHECK(exposed.tables.at("differences") != unexposed.tables.at("differences"));
  CHECK_FALSE(unexposed.tables.contains("without_exposure"));
}

TEST_CASE("a failure in one job reaches the caller") {
  Workers workers(3);
  const auto inner = [](std::size_t job) {
    if (job == 7) throw std::runtime_error("job 7");
  };
  CHECK_THROWS_WITH(workers.for_each(4, [&](std::size_t) { workers.for_each(20, inner); }), "job 7");
}

TEST_CASE("progress counts parts and steps") {
  std::vector<std::pair<std::string, double>> told;
  ProgressMeter progress([&](const Headway& headway) { told.emplace_back(headway.label, headway.done); },
                         std::chrono::hours(1));
  progress.begin("first", 0.5);
  progress.begin("second", 0.5);
  progress.begin_step(0.5, 100);
  progress.advance(100);
  progress.announce();
  CHECK(told == decltype(told){{"second", 0.75}});
}

TEST_CASE("a blow that kills outright counts as leftover damage under either rule set") {
  Workers workers(1);
  const Findings findings = compare(known_case("massive-damage"), 20, workers);
  const reports::Table causes = findings.tables.at("breakdown").where({{"topic", "cause_of_death"}});
  CHECK(causes.rows({{"item", "leftover_damage"}, {"estimate", 1}}).size() == 2);
  CHECK(causes.rows({{"estimate", 0}}).size() == causes.size() - 2);
}

TEST_CASE("monsters are ranked by deaths for each meeting") {
  const Findings findings = run(known_case("duels", {R"(monsters=[
      { name = "Rat", hp = 1, ac = 1 },
      { name = "Slayer", hp = 1, ac = 1, initiative = 100, actions = [{ name = "Slay", knacks = "kills" }] }])",
                                                     R"(stage.1.steps=[
      { fight = "2 rats" }, { fight = "1 rat" }, { fight = "1 slayer" }])"}),
                                50);
  const auto ranking = findings.tables.at("monsters").rows({{"rules", "standard"}});
  REQUIRE(ranking.size() == 2);
  CHECK(ranking[0].text("monster") == "Slayer");
  CHECK(ranking[0].number("estimate") == 1);
  CHECK(ranking[0].number("meetings") == 50);
  CHECK(ranking[1].number("estimate") == 0);
  CHECK(ranking[1].number("meetings") == 100);
}
