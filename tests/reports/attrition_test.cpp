#include "reports/content/attrition.hpp"

#include <utility>

#include "tests/reports/sample_results.hpp"
#include "tests/support/catch.hpp"

using namespace respite;
using namespace respite::reports;
using namespace respite::testing;

namespace {

struct Room {
  int day = 1;
  std::string name;
  double deaths = 0;
  double reached = 1;
};

/// Each interval is 1 point either way. A party comes with 80% of its hit points, and leaves with 60%.
Results dungeon(const std::vector<Room>& rooms) {
  Results results = no_tables(R"("revised")");
  Table& table = results.tables["by_fight"] = {"rules",    "stage", "day",  "fight", "metric",
                                               "estimate", "low",   "high", "kind",  "foes"};
  for (const Room& room : rooms) {
    for (const auto& [metric, value] :
         {std::pair("reached", room.reached), {"deaths", room.deaths}, {"hp_before", 0.8}, {"hp_after", 0.6}})
      table.add({"revised", "1", room.day, room.name, metric, value, value - 0.01, value + 0.01, "scripted",
                 "2 ogre"});
  }
  results.tables["at_dusk"] = from_csv("rules,day,metric,estimate,low,high\nrevised,1,hp_left,0.5,0.5,0.5\n");
  results.tables["by_day"] = from_csv("rules,day,metric,estimate,low,high\nrevised,1,hp_left,1,1,1\n");
  return results;
}

std::string finding_on(const std::vector<Room>& rooms) {
  const Results results = dungeon(rooms);
  const std::vector<Finding> findings = attrition_findings(Run(results));
  return findings.empty() ? "" : findings.front().claim + " " + findings.front().evidence;
}

std::vector<double> teeth_of(const std::vector<Room>& rooms) {
  const Results results = dungeon(rooms);
  const Section section = attrition_section(Run(results));
  std::vector<double> values;
  double time = 0;
  for (const Point& point : section.figures.front().chart.value().points) {
    CHECK(std::exchange(time, std::stod(point.x)) < std::stod(point.x));
    values.push_back(point.estimate.value);
  }
  return values;
}

}  // namespace

TEST_CASE("a fight is called the deadliest only if it is clear of the others") {
  CHECK_THAT(finding_on({{1, "1", 0.02}, {1, "Lair", 0.2}}),
             Says("is “Lair” on day 1 (2 ogre). It kills 20.0% (19.0–21.0)"));
  CHECK(finding_on({{1, "1", 0.19}, {1, "Lair", 0.2}}).empty());
  CHECK(finding_on({{1, "Lair", 0.2}}).empty());
  CHECK(finding_on({{1, "1", 0}, {1, "2", 0}}).empty());
}

TEST_CASE("a fight's figure that is not a number is refused, though no finding needs it") {
  Results results = dungeon({{1, "Lair", 0.2}});
  results.tables["by_fight"].add({"revised", "1", 1, "Lair", "drops", "oops", 0, 0, "scripted", "2 ogre"});
  CHECK_THROWS_WITH(attrition_findings(Run(results)), Says("is not a number"));
}

TEST_CASE("fights that cannot be told apart are named together") {
  CHECK_THAT(finding_on({{1, "1", 0.02}, {1, "2", 0.19}, {2, "1", 0.02}, {2, "2", 0.2}}),
             Says("is fight 2 (2 ogre), on one day or another. On day 2 it kills 20.0%"));
  CHECK_THAT(finding_on({{1, "1", 0.02}, {1, "2", 0.19}, {1, "3", 0.02}, {1, "4", 0.2}}),
             Says("one of fight 4 on day 1 (2 ogre) and fight 2 on day 1"));
}

TEST_CASE("a fight that few reach is left aside, and the finding says so") {
  const std::string finding = finding_on({{1, "1", 0.02}, {1, "2", 0.2}, {1, "Secret", 0.9, 0.02}});
  CHECK_THAT(finding, Says("is fight 2 on day 1"));
  CHECK_THAT(finding, Says("under 5% of parties reach are left aside"));
}

TEST_CASE("the sawtooth goes by fights, or by dusks and nights where there are none or too many") {
  CHECK(teeth_of({{1, "1"}, {1, "2"}, {2, "1"}}) == std::vector{0.8, 0.6, 0.8, 0.6, 0.8, 0.6});
  CHECK(teeth_of({}) == std::vector{0.5, 1.0});
  std::vector<Room> many;
  for (int day = 1; day <= 1000; ++day) many.push_back({day, "1"});
  CHECK(teeth_of(many) == std::vector{0.5, 1.0});
}

TEST_CASE("classes are said to differ only as far as their places do") {
  Results results = no_tables(R"("standard", "revised")", R"(, "metric": "lost")");
  const auto findings_with = [&](const std::string& monk, const std::string& bard) {
    results.tables["classes"] = from_csv(
        "rules,baseline,class,rank,rests,metric,estimate,low,high,first_place,last_place\n"
        "revised,standard,monk,front,short,lost,0.2,0.1,0.3," +
        monk + "\nrevised,standard,bard,back,long,lost,0.1,0,0.2," + bard);
    return classes_findings(Run(results));
  };
  CHECK_THAT(findings_with("1,2", "1,2").front().claim, Says("cannot tell"));
  CHECK_THAT(findings_with("1,1", "2,2").front().claim, Says("The monk fares worst from revised."));

  results.tables["class_groups"] = from_csv(
      "kind,group,against,estimate,low,high,favoured,left_out,without,without_low,without_high\n"
      "rests,short,long,0.1,0.05,0.15,long,monk,0,-0.05,0.05\nrank,front,back,0.1,-0.1,0.3,,monk,0,-0.05,0."
      "05\n");
  const std::vector<Finding> findings = findings_with("1,1", "2,2");
  CHECK(findings[1].claim ==
        "It favours long-rest over short-rest classes, but not clearly once the monk is left out.");
  CHECK_THAT(findings[2].claim, Says("does not clearly favour"));
}
