#include "sim/input/fields.hpp"

#include "sim/input/edit.hpp"
#include "sim/input/formats.hpp"
#include "sim/input/schema.hpp"
#include "tests/support/catch.hpp"

namespace respite::input {
namespace {

RESPITE_NAMED_ENUM(Habit, never, until_full, long_)

struct Blow {
  Rolls damage;
  std::optional<int> to_hit;
  std::vector<Blow> riders;
};

void describe(Fields& fields, Blow& blow) {
  fields.shorthand("damage");
  fields.required("damage", blow.damage, "Dice rolled on a hit.");
  fields.optional("to_hit", blow.to_hit, "Bonus to the roll.", Integer{-5, 20});
  fields.optional("riders", blow.riders, "What else a hit does.");
}

struct Hero {
  Placed<std::string> name;
  std::int8_t level = 1;
  std::int64_t seed = 0;
  bool brave = false;
  double luck = 0;
  int nap = 0;
  int purse = 0;
  Habit habit = Habit::long_;
  EnumSet<Habit> habits;
  EnumMap<Habit, int> weights;
  Formula limit;
  std::vector<Blow> blows;
  std::vector<Named<int>> pools;
};

void describe(Fields& fields, Hero& hero) {
  fields.optional("name", hero.name, "What to call them.");
  if (fields.optional("level", hero.level, "Experience.")) fields.define("level", hero.level);
  fields.optional("seed", hero.seed, "Any number.", Integer{0, std::numeric_limits<std::int64_t>::max()});
  fields.optional("brave", hero.brave, "Stands firm.");
  fields.optional("luck", hero.luck, "A chance.", Share{});
  fields.table("rest", "How they rest.", [&](Fields& rest) {
    rest.optional("nap", hero.nap, "How long.", Duration{0, 120});
    rest.optional("habit", hero.habit, "When to stop.");
  });
  const Table coins{[](Fields& purse, int& gold) { purse.required("gold", gold, "Coins."); }};
  fields.optional("purse", hero.purse, "Wealth.", Either{OneOf{{"empty", "full"}}, coins});
  fields.optional("habits", hero.habits, "Several.");
  fields.optional("weights", hero.weights, "One for each.");
  fields.optional("limit", hero.limit, "Worked out later.", FormulaOver{{"max_hp"}});
  fields.optional("blows", hero.blows, "Attacks.", ListOf{Usual{}, 3});
  fields.optional("pools", hero.pools, "Uses by name.");
  fields.ignore("notes", "For people.");
  if (fields.has("brave") && fields.has("limit")) fields.problem("limit", "cannot go with brave");
}

Hero hero_of(std::string_view text) {
  Hero hero;
  Problems problems;
  const bool sound = read(parse_toml(text, "a.toml"), hero, problems, {{"prof", 3}});
  CHECK(sound != problems.any());
  problems.throw_if_any();
  return hero;
}

TEST_CASE("A described struct is read in all its forms") {
  const Hero hero = hero_of(R"(notes = 1
NAME = "Bo"
level = "+5"
seed = "9007199254740993"
brave = "Yes"
luck = "12,5%"
rest = { nap = "1 hour", habit = "Until Full" }
purse = "full"
habits = "never, long"
weights = { until_full = 2 }
pools = { rage = "level / 2", ki = 4.0 }
blows = ["1d6", { damage = "(level)d4 + prof", To-Hit = 0, riders = 2 }]
)");
  CHECK(hero.name.value == "Bo");
  CHECK(hero.name.place.line() == 2);
  CHECK(hero.seed == 9007199254740993);
  CHECK(hero.brave);
  CHECK(hero.luck == 0.125);
  CHECK(hero.nap == 60);
  CHECK(hero.purse == 1);
  CHECK(hero.habit == Habit::until_full);
  CHECK(hero.habits == EnumSet<Habit>{Habit::never, Habit::long_});
  CHECK(hero.weights[Habit::until_full] == 2);
  CHECK(hero.pools == std::vector<Named<int>>{{"rage", 2}, {"ki", 4}});
  REQUIRE(hero.blows.size() == 2);
  CHECK_FALSE(hero.blows[0].to_hit);
  CHECK(hero.blows[1].to_hit == 0);
  CHECK(hero.blows[1].damage == Rolls{{5, 4, 3}});
  CHECK(hero.blows[1].riders.at(0).damage == Rolls{{0, 0, 2}});
  CHECK(hero_of("purse.gold = 7").purse == 7);
  CHECK(hero_of("rest.habit = false").habit == Habit::never);
  CHECK(hero_of("limit = 'max_hp / 4'").limit.integer({{"max_hp", 9}}) == 2);
}

TEST_CASE("Every problem is reported at once, in order of line") {
  CHECK_THROWS_WITH(hero_of(R"(levle = 3
luck = 25
rest = { habit = "untilful", nap = "3 h" }
blows = [
  { to_hit = 21 },
  "2d6 +",
]
brave = 1
limit = "maxhp"
)"),
                    R"(a.toml:1: unknown key "levle"; did you mean "level"?
a.toml:2: luck: 25 is out of range (0 to 1); did you mean "25%"?
a.toml:3: nap: 3 h is out of range (none to 2 h)
a.toml:3: habit: unknown choice "untilful"; did you mean "until-full"?
a.toml:5: missing key "damage" (Dice rolled on a hit)
a.toml:5: to_hit: 21 is out of range (-5 to 20)
a.toml:6: damage: "2d6 +" is not a number, dice such as "2d6 + 3", or a formula
a.toml:8: brave: expected true or false, found 1
a.toml:9: limit: unknown variable "maxhp"; did you mean "max_hp"?
a.toml:9: limit: cannot go with brave)");
}

TEST_CASE("No value is bent to fit") {
  for (const char* const value : {"2.5", "'2,5'", "'1/2'", "'100%'", "'3rd'", "nan", "true", "[1]"}) {
    CHECK_THROWS_WITH(hero_of(std::string("level = ") + value), Says("level: expected a whole number"));
  }
  CHECK_THROWS_WITH(hero_of("level = 128"), Says("(-128 to 127)"));
  CHECK_THROWS_WITH(hero_of("seed = 1e300"), Says("too large"));
  CHECK_THROWS_WITH(hero_of("luck = nan"), Says("expected a number"));
  CHECK_THROWS_WITH(hero_of("blows = 2.5"), Says("expected a whole number or dice"));
  CHECK_THROWS_WITH(hero_of("blows = [1, 2, 3, 4]"), Says("limit of 3"));
  CHECK_THROWS_WITH(hero_of("rest = 'long'"), R"(a.toml:1: rest: expected a table, found "long")");
  CHECK_THROWS_WITH(hero_of("rest.nap = 10"), Says("not a length of time"));
}

TEST_CASE("A JSON null does not pass for the default") {
  Hero hero;
  Problems problems;
  read(parse_json(R"({"level": null})", "a.json"), hero, problems);
  CHECK_THROWS_WITH(problems.throw_if_any(), Says("a.json:1: level: is null"));
}

TEST_CASE("Problems are listed once each, up to a limit, and cannot drive the terminal") {
  Problems problems;
  problems.add(Place("a.toml", 1), "bad \x1B[2J\u009B\n");
  problems.add(Place("a.toml", 1), "bad \x1B[2J\u009B\n");
  CHECK_THROWS_WITH(problems.throw_if_any(), R"(a.toml:1: bad \x1b[2J\u009b\n)");
  for (int line = 2; line < 500; ++line) problems.add(Place("a.toml", line), "bad");
  CHECK_THROWS_WITH(problems.throw_if_any(), Says("a.toml:100: bad\nand more, not listed"));

  Problems warnings;
  warnings.warn({}, "odd");
  CHECK_NOTHROW(warnings.throw_if_any());
  CHECK(warnings.warnings().size() == 1);
}

TEST_CASE("The schema comes from the same description") {
  const Node schema = schema_of<Hero>("Hero");
  const auto at = [&](std::string_view path) {
    const Node* const found = find_path(schema, path);
    return found != nullptr ? to_string(*found) : "missing";
  };
  CHECK(at("title") == "Hero");
  CHECK(at("additionalProperties") == "false");
  CHECK(schema["properties"].members().size() == 13);
  CHECK(at("properties.luck.description") == "A chance.");
  CHECK(at("properties.level.maximum") == "127");
  CHECK(at("properties.rest.properties.habit.enum") == R"(["never", "until-full", "long", false])");
  CHECK(at("properties.pools.additionalProperties.type") == R"(["integer", "string"])");
  CHECK(at("properties.blows.oneOrMore.anyOf.1.type") == R"(["string", "integer"])");
  CHECK(at("properties.blows.oneOrMore.anyOf.2.required") == R"(["damage"])");
  CHECK(at("properties.blows.oneOrMore.anyOf.2.properties.riders.oneOrMore") == "{}");
}

TEST_CASE("A finished schema allows a list, or its one item") {
  const Node schema = with_shared_definitions(list_schema(Node::table({{"type", "string"}})));
  CHECK(schema["anyOf"] ==
        parse_json(R"([{"type": "array", "items": {"type": "string"}}, {"type": "string"}])", ""));
  CHECK_THAT(to_json(with_shared_definitions(schema_of<Hero>("Hero"))), !Says(std::string(kOneOrMore)));
}

TEST_CASE("A large part of a schema is stated once") {
  const Node schema = with_shared_definitions(schema_of<Hero>("Hero"));
  const std::string text = to_json(schema);
  REQUIRE_THAT(text, Says("Bonus to the roll."));
  CHECK(text.find("Bonus to the roll.") == text.rfind("Bonus to the roll."));
  CHECK(schema["properties"]["rest"]["description"] == Node("How they rest."));
  const std::string& reference = schema["properties"]["rest"]["allOf"].items().at(0)["$ref"].text();
  CHECK(schema["definitions"][reference.substr(reference.rfind('/') + 1)]["properties"].has("nap"));
}

}  // namespace
}  // namespace respite::input
