// Rule sets, settings and ailments as files: what they may say, and what is refused.
#include <algorithm>

#include "sim/input/builtin.hpp"
#include "sim/input/formats.hpp"
#include "sim/rules/clauses.hpp"
#include "sim/rules/readings.hpp"
#include "sim/rules/show.hpp"
#include "tests/sim/rules/bivouac.hpp"
#include "tests/support/scratch_folder.hpp"

namespace respite::rules {
namespace {

input::Node from_text(std::string_view text) {
  return resolve_rule_set(input::parse_toml(text, "house.toml"));
}

/// Everything that decides how a level-7 character fares.
std::pair<RestRules, MemberRules> meaning(const input::Node& document) {
  input::Problems problems;
  const RuleSet rule_set = read_rule_set(document, problems);
  check_at_every_level(rule_set, problems);
  MemberRules member = rule_set.for_member(hero(7, 45, 14), problems);
  problems.throw_if_any();
  return {rule_set.resting, std::move(member)};
}

std::vector<std::string> names_of_clauses(const std::vector<Clause>& clauses) {
  std::vector<std::string> names(clauses.size());
  std::ranges::transform(clauses, names.begin(), &Clause::name);
  return names;
}

std::vector<Ailment> ailments_with(std::string_view text) {
  input::Problems problems;
  const std::vector own{input::parse_toml(text, "pox.toml")};
  std::vector<Ailment> ailments = read_ailments(own, problems);
  problems.throw_if_any();
  return ailments;
}

Exposure exposure_of(std::string_view text) {
  input::Problems problems;
  Exposure exposure = read_exposure(input::parse_value(text), read_ailments({}, problems), problems);
  problems.throw_if_any();
  return exposure;
}

}  // namespace

TEST_CASE("Every built-in file reads, is shown, and has its file's name") {
  CHECK(input::builtin_names("rules").size() == 23);
  for (const auto& [folder, show] :
       {std::pair("rules", &show_rule_set), {"settings", &show_setting}, {"ailments", &show_ailment}}) {
    for (const std::string& name : input::builtin_names(folder)) {
      CHECK(show(name).starts_with(name + ": " + summary_of(folder, name).substr(0, 20)));
    }
  }
  CHECK_THAT(show_rule_set("revised"), Says("short-rest-healing *"));
  CHECK_THAT(show_setting("palace"), Says("75.0%"));
}

TEST_CASE("Amounts are formulas over the character") {
  const auto [formula, hit_points] = GENERATE(table<std::string, int>({{"level * 2", 14},
                                                                       {"max_hp / 4", 11},
                                                                       {"Proficiency + con", 5},
                                                                       {"con_score", 14},
                                                                       {"con - level", 0}}));
  const MemberRules member = meaning(edited("revised", {"rests.long.hit_points=" + formula})).second;
  CHECK(std::max(0.0, round_down(member.gains[0][Quality::modest].hit_points.number)) == hit_points);
}

TEST_CASE("An amount for one quality leaves the others as they were") {
  const input::Node by_file =
      from_text("extends = 'standard'\nrests.long.hit_points = { squalid = 'level' }");
  const auto [resting, member] = meaning(by_file);
  CHECK(member.gains[0][Quality::squalid].hit_points == 7);
  CHECK(member.gains[0][Quality::poor].hit_points == kAll);
  CHECK(resting.exposure);
  CHECK(meaning(edited("standard", {"rests.long.hit_points.squalid=level"})) == meaning(by_file));
}

TEST_CASE("A rest can be added or taken away") {
  const RestRules resting = meaning(from_text("extends = 'revised'\n[rests]\nquick = false\nNap = { duration "
                                              "= '2 hours', counts_as = 'short' }"))
                                .first;
  REQUIRE(resting.rests.size() == 3);
  CHECK(resting.rests[1] == RestKind{.name = "nap", .minutes = 120, .counts_as = RestRole::short_});
}

TEST_CASE("Resting and dying can come from different sets") {
  const auto [resting, member] =
      meaning(from_text("resting_from = 'gritty-realism'\ndying_from = 'revised'"));
  CHECK(resting == meaning(edited("gritty-realism")).first);
  CHECK(member.harm == meaning(edited("revised")).second.harm);
  CHECK(meaning(edited("revised", {"resting_from=gritty-realism"})) == std::pair(resting, member));
}

TEST_CASE("A whole document can be stored and read again") {
  for (const std::string& name : input::builtin_names("rules")) {
    const input::Node document = load_rule_set(name);
    CHECK(meaning(from_text(input::to_toml(document))) == meaning(document));
  }
}

TEST_CASE("A senseless rule set is refused with its line and cause") {
  const auto [line, cause] = GENERATE(table<std::string, std::string>({
      {"rests.nap = { spend_dice = 1 }", "no duration"},
      {"rests.short.duration = '0 min'", "must take some time"},
      {"rests.long.hit_points = '20 / (level - 13)'", "at level 13"},
      {"rests.long.hit_points = 'levl'", "\"level\""},
      {"rests.long.hit_points = -3", "hit_points"},
      {"rests.long.recover_dice = 0.5", "hit_dice / 2"},
      {"rests.long.recover_dice = { por = 1 }", "\"poor\""},
      {"rests.long.hitpoints = 1", "hit_points"},
      {"recovery_points.maximum = 0", "at least 1"},
      {"dying.successes_to_stabilise = 0", "successes_to_stabilise"},
      {"dying_from = 'revized'", "\"revised\""},
  }));
  const std::string text = "extends = 'revised'\n" + line;
  CHECK_THROWS_WITH(meaning(from_text(text)), Says("house.toml:2: ") && Says(cause));
}

TEST_CASE("A rule set with no rests is refused") {
  CHECK_THROWS_WITH(meaning(from_text("[dying]\ndc = 12")), Says("has no rests"));
}

TEST_CASE("Files extend their neighbours, but not in a cycle") {
  const testing::ScratchFolder folder;
  folder.write("base.toml", "extends = 'revised'\nrests.long.hit_points = 1");
  const input::Node house = load_rule_set(folder.write("house.toml", "extends = 'base.toml'"));
  CHECK(house["name"].text() == "house");
  CHECK(meaning(house) == meaning(edited("revised", {"rests.long.hit_points=1"})));

  const std::string base = folder.write("base.toml", "\nextends = './house.toml'");
  CHECK_THROWS_WITH(load_rule_set(base), Says("house.toml:1: ") && Says("cycle"));
  CHECK_THROWS_WITH(resolve_setting(base), Says("cycle"));
}

TEST_CASE("The clauses in which the variant differs") {
  const std::vector<Clause> clauses = differing_clauses(edited("standard"), edited("revised"));
  CHECK(names_of_clauses(clauses) ==
        std::vector<std::string>{"quick-rest", "short-rest-healing", "long-rest-timing", "long-rest-dice",
                                 "long-rest-temporary-dice", "long-rest-healing", "long-rest-restoration",
                                 "extended-rest", "exposure", "dropping", "failed-saves"});
  CHECK(std::ranges::count(clauses, Group::dying, &Clause::group) == 2);

  const input::Node only_dice = mix(edited("standard"), edited("revised"), {&clauses[3], 1});
  CHECK(meaning(only_dice).first.uses_quality);
  CHECK_FALSE(meaning(only_dice).first.exposure);
}

TEST_CASE("Clause by clause, any rule set becomes any other, through sensible ones") {
  for (const char* const first : {"revised", "three-tier"}) {
    const input::Node a = load_rule_set(first);
    for (const std::string& second : input::builtin_names("rules")) {
      INFO(first << " to " << second);
      const input::Node b = load_rule_set(second);
      const std::vector<Clause> clauses = differing_clauses(a, b);
      CHECK(meaning(mix(a, b, clauses)) == meaning(b));
      CHECK(meaning(mix(a, b, {})) == meaning(a));
      CHECK_NOTHROW(meaning(mix(a, b, std::span(clauses).first(clauses.size() / 2))));
    }
  }
}

TEST_CASE("Every key of a rule set belongs to a clause") {
  input::Node full = input::Node::table();
  std::size_t keys = 0;
  const auto add_keys = [&](const std::string& table, const input::Node& schema) {
    for (const input::Member& key : schema["properties"].members())
      input::set_path(full, table + key.key, ++keys);
  };
  const input::Node schema = rule_set_schema()["properties"];
  add_keys("rests.long.", schema["rests"]["additionalProperties"]["anyOf"].items().back());
  for (const std::string table : {"dying", "quality", "hit_dice"}) add_keys(table + ".", schema[table]);
  std::size_t in_clauses = 0;
  for (const Clause& clause : clauses_of(full)) in_clauses += clause.paths.size();
  CHECK(keys > 30);
  CHECK(in_clauses == keys);
}

TEST_CASE("Each alternative reading changes the variant, and is then reported as the answer") {
  CHECK(readings_of(edited("standard")).empty());
  const input::Node revised = edited("revised");
  const std::vector<Reading> readings = readings_of(revised);
  REQUIRE(readings.size() == 15);
  int alternatives = 0;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    for (const Answer& answer : readings[i].alternatives) {
      INFO(readings[i].question << ": " << answer.label);
      input::Node document = revised;
      for (const input::Edit& edit : answer.edits) edit_rule_set(document, edit.path, edit.value);
      CHECK(meaning(document) != meaning(revised));
      CHECK(readings_of(document)[i].answer == answer.label);
      ++alternatives;
    }
  }
  CHECK(alternatives == 19);
}

TEST_CASE("A senseless distribution is refused") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"{ poor = 0, modest = 0 }", "all zero"},
      {"{ food = { poor = -1 } }", "poor"},
      {"{ food = {} }", "empty"},
      {"[]", "empty"},
      {"{}", "empty"},
      {"modset", "\"modest\""},
      {"wildernes", "\"wilderness\""},
      {"7", "6"},
      {"{ poor = 1, mean = 3 }", "only one of"},
      {"{ poor = 1, food = 'poor' }", "whole rest"},
      {"{ spread = 1 }", "needs a mean"},
      {"{ after = { poor = 'modest' } }", "nothing says what follows"},
      {"{ poor = 1, correlation = 0.5 }", "needs food"},
  }));
  const std::string value = text;
  CHECK_THROWS_WITH(setting_of(value), Says(cause));
}

TEST_CASE("A setting can extend another, and stands alone once resolved") {
  const Setting camp = setting_of(R"({ extends = "inn", shelter = { squalid = 1 } })");
  CHECK(camp.courses[Factor::food] == setting_of("inn").courses[Factor::food]);
  CHECK(camp.courses[Factor::shelter].nights == std::vector{Odds(Quality::squalid)});
  CHECK(
      setting_of(R"({ extends = "poor", food = "wealthy" })") ==
      setting_of(
          R"({ food = "wealthy", shelter = "poor", medical = "poor", correlation = 1, party_helps = false })"));
  CHECK(setting_of(input::to_inline_toml(resolve_setting("Winter March"))) == setting_of("winter-march"));
}

TEST_CASE("A user's ailment follows the built-in ones, or takes the place of one") {
  const std::vector<std::string> builtin = input::builtin_names("ailments");
  std::vector<std::string> names = ailment_names(ailments_with("name = 'pox'"));
  CHECK(names.back() == "pox");
  names.pop_back();
  CHECK(names == builtin);
  CHECK(ailments_with("name = 'Sewer Plague'").size() == builtin.size());
  CHECK_THROWS_WITH(ailments_with("name = 'pox'\ncourse.ends = 'save'"),
                    Says("pox.toml:2: ") && Says("needs a dc"));
}

TEST_CASE("Exposure keeps the figures that a scenario does not change") {
  CHECK(exposure_text(exposure_of("true")) == "10% of Squalid nights, 2% of Poor");
  CHECK(exposure_text(exposure_of(R"({ squalid = "25%" })")) == "25% of Squalid nights, 2% of Poor");
  CHECK_FALSE(exposure_of("0").any());
  CHECK(exposure_of("{ food = { poison = 3, thirst = 1 } }").risks[Factor::food].front().share == 0.75);
  CHECK_THROWS_WITH(exposure_of("{ food = 'poisen' }"), Says("\"poison\""));
  CHECK_THROWS_WITH(exposure_of("0.5"), Says("for each rating"));
}

}  // namespace respite::rules
