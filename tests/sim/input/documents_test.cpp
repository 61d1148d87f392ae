#include <algorithm>
#include <filesystem>
#include <set>

#include "sim/input/builtin.hpp"
#include "sim/input/edit.hpp"
#include "sim/input/formats.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace respite::input {
namespace {

Node toml(std::string_view text) { return parse_toml(text, "a.toml"); }
Node json(std::string_view text) { return parse_json(text, "a.json"); }

std::string repeated(std::string_view part, int times) {
  std::string text;
  for (int i = 0; i < times; ++i) text += part;
  return text;
}

Node edited(std::string_view text, std::string_view change) {
  Node document = toml(text);
  const Edit edit = parse_edit(change);
  set_path(document, edit.path, edit.value);
  return document;
}

/// Equality of nodes would pass over the kind of a number, the order of keys and the places.
bool is_written_alike(const Node& a, const Node& b) {
  const auto members_alike = [](const Member& x, const Member& y) {
    return x.key == y.key && is_written_alike(x.value, y.value);
  };
  return a == b && a.kind() == b.kind() && a.place().file() == b.place().file() &&
         a.place().line() == b.place().line() && std::ranges::equal(a.items(), b.items(), is_written_alike) &&
         std::ranges::equal(a.members(), b.members(), members_alike);
}

constexpr std::string_view kWeek = R"(zeal = 1
"Hit Die" = 8.5
[[party]]
name = "Éowyn"
level = 1
[[party]]
name = "Bo"
level = 2
[tactics]
first_aid = false
)";

TEST_CASE("TOML keeps the order and the lines of its keys") {
  const Node week = toml(kWeek);
  REQUIRE(week.members().size() == 4);
  CHECK(week.members()[0].key == "zeal");
  CHECK(week.members()[3].key == "tactics");
  CHECK(week["party"].items()[1].place().line() == 6);
  CHECK(week["party"].items()[1]["level"].place().line() == 8);
  CHECK(week["tactics"]["first_aid"].place().file() == "a.toml");
  CHECK(toml("day = 2024-01-02")["day"].text() == "2024-01-02");
}

TEST_CASE("Keys match whatever their case and separators") {
  CHECK(toml(kWeek)["hit_die"].number() == 8.5);
  CHECK(toml(kWeek)["TACTICS"]["First-Aid"] == Node(false));
  CHECK(toml(kWeek)["no"]["such"].is_nothing());
  CHECK_THROWS_WITH(toml("hit_die = 1\nHit-Die = 2"),
                    R"(a.toml:2: "Hit-Die" is the same key as "hit_die" on line 1)");
}

TEST_CASE("Equality is of content alone") {
  CHECK(toml("a = 1\nb = [2]") == toml("\n\nB = [2.0]\na = 1"));
  CHECK_FALSE(toml("a = 1") == toml("a = 1\nb = 2"));
  CHECK_FALSE(toml("a = [1, 2]") == toml("a = [2, 1]"));
  CHECK_FALSE(toml("a = 1") == toml("a = true"));
  CHECK_THROWS_WITH(toml("\na = 'x'")["a"].integer(), R"(a.toml:2: expected a whole number, found "x")");
}

TEST_CASE("Faulty TOML names the line and the usual causes") {
  CHECK_THROWS_WITH(toml("a = 1\ndamage = 2d6"), Says("a.toml:2: not valid TOML") && Says("goes in quotes"));
  CHECK_THROWS_WITH(toml("name = “Week”"), Says("straight quotes"));
  for (const char* const value : {"25%", "1 h", "0,25"}) {
    CHECK_THROWS_WITH(
        toml(std::string(R"(step = { fight = "ogre", chance = )") + value + R"(, name = "x" })"),
        Says("goes in quotes"));
  }
  CHECK_THROWS_WITH(toml("haven = TRUE"), Says("lower case"));
  CHECK_THROWS_WITH(toml(R"(file = "C:\data")"), Says("single quotes"));
  CHECK_THROWS_WITH(toml("a = 1\n[]"), Says("a.toml:2"));
  CHECK_THROWS_WITH(toml("[=]"), Says("a.toml:1"));
  CHECK_THROWS_WITH(toml("a = [}"), Says("a.toml:1"));
}

TEST_CASE("JSON keeps order and lines, and refuses a repeated key") {
  const Node actor =
      json("\xEF\xBB\xBF{\r\n\"z\": 1\r\n,\"a\": [\n2.5\n, null, \"é\"],\n\"_id\": 1, \"id\": 2}");
  CHECK(actor.members()[0].key == "z");
  CHECK(actor["z"].place().line() == 2);
  CHECK(actor["a"].items()[0].place().line() == 4);
  CHECK(actor["a"].items()[1].is_nothing());
  CHECK(actor["ID"].integer() == 2);
  CHECK(json("18446744073709551615").number() == 18446744073709551615.0);
  CHECK_THROWS_WITH(json("{\"a\": 1,\n\"a\": 2}"), R"(a.json:2: the key "a" appears twice)");
  CHECK_THROWS_WITH(json("[1,\n2,\n]"), Says("a.json:3: not valid JSON"));
  CHECK_THROWS_WITH(json(""), Says("not valid JSON"));
}

TEST_CASE("Documents beyond the limits are refused") {
  CHECK_NOTHROW(json(repeated("[", kMaxNesting) + repeated("]", kMaxNesting)));
  CHECK_THROWS_WITH(json(repeated("[", 100'000)), Says("nested more than 64 deep"));
  CHECK_THROWS_WITH(toml("a = " + repeated("[", 100'000)), Says("nested more than 64 deep"));
  CHECK_THROWS_WITH(toml("\n[" + repeated("a.", 100'000) + "a]"), "a.toml:2: nested more than 64 deep");
  CHECK_NOTHROW(toml("a = '''" + repeated("[.'", 100) + "''' # " + repeated("{.", 100) + "\nb = \"\\\"" +
                     repeated("[", 100) + '"'));

  std::string wide;
  for (std::size_t i = 0; i <= kMaxKeysInTable; ++i) wide += "k" + std::to_string(i) + " = 1\n";
  CHECK_THROWS_WITH(toml(wide), Says("more than 10000 keys"));
}

TEST_CASE("What is written reads back the same") {
  Node document = toml(kWeek);
  document.set("odd key.", "quote \" slash \\ line \n bell \a csi \u009B </script>");
  document.set("reals", Node::list({1.0, 0.1, 1e300, -2.5e-7}));
  document.set("empty", Node::table({{"list", Node::list()}, {"table", Node::table()}}));
  const Node long_row = Node::table({{"text", repeated("word ", 30)}, {"rows", document["party"]}});
  document.set("deep", Node::table({{"rows", Node::list({long_row, long_row})}, {"after", 1}}));
  CHECK(toml(to_toml(document)) == document);
  CHECK(json(to_json(document)) == document);
  CHECK(toml(to_toml(document))["reals"].items()[0].kind() == Node::Kind::real);
}

TEST_CASE("TOML is written as a person would") {
  const std::string text = R"(name = "Week"
tactics = { retreat = "never" }

[[stage]]
days = 2
steps = [{ fight = "hard" }, { rest = "1 h" }]
)";
  CHECK(to_toml(toml(text)) == text);
  CHECK(to_toml(Node::table({{"gone", {}}, {"kept", 1}})) == "kept = 1\n");
}

TEST_CASE("Merging joins tables and replaces the rest") {
  Node base = toml("list = [1, 2]\nkept = 1\n[rest]\nshort_rest = 1\nlong = 8");
  merge(base, parse_toml("list = [3]\n[Rest]\nShort-Rest = 2\nquick = 0", "b.toml"));
  CHECK(base == toml("list = [3]\nkept = 1\nrest = { short_rest = 2, long = 8, quick = 0 }"));
  CHECK(base["rest"]["short_rest"].place().file() == "b.toml");
  CHECK(base["rest"]["long"].place().file() == "a.toml");
}

TEST_CASE("Paths go by key, position, name and star") {
  CHECK(find_path(toml(kWeek), "party.3.level") == nullptr);
  const Node second = edited(kWeek, "party.2.level=7");
  CHECK(find_path(second, "party.1.level")->integer() == 1);
  CHECK(find_path(second, "party.bo.level")->integer() == 7);
  CHECK(find_path(second, "party.2.level")->place().file() == "--set party.2.level=7");
  CHECK(edited(kWeek, "party.*.level=2") == edited(kWeek, "Party.eowyn.LEVEL = 2"));
  CHECK(edited("", "a.b.c=x") == toml("a.b.c = 'x'"));
  CHECK_THROWS_WITH(edited(kWeek, "party.0.level=2"), Says("it has 2, counted from 1"));
  CHECK_THROWS_WITH(edited(kWeek, "party.Eowin.level=2"), Says("did you mean \"Éowyn\"?"));
  CHECK_THROWS_WITH(edited(kWeek, "zeal.food=2"), Says("set it as a whole"));
  CHECK_THROWS_WITH(edited(kWeek, "stage.*.days=2"), Says("matches nothing"));
  CHECK_THROWS_WITH(edited(kWeek, "a..b=2"), Says("empty part"));
  CHECK_THROWS_WITH(parse_edit("level"), "--set level: expected KEY=VALUE");
}

TEST_CASE("A value on the command line is TOML, or else text") {
  CHECK(parse_value("3") == Node(3));
  CHECK(parse_value("true") == Node(true));
  CHECK(parse_value("\"3\"") == Node("3"));
  CHECK(parse_value("{ food = 'poor' }") == toml("food = 'poor'"));
  for (const char* const text : {"2 ogre, 3 goblin", "2d6", "25%", "0,5", "1 h", "1 #2", "1/4", "", "a=b"}) {
    CHECK(parse_value(text) == Node(text));
  }
  CHECK_THROWS_WITH(parse_value("[1, 2"), Says("not valid TOML"));
}

TEST_CASE("Files are read however their lines end") {
  const testing::ScratchFolder folder;
  CHECK(read_file(folder.write("a.txt", "\xEF\xBB\xBFone\r\ntwo\rthree\n")) == "one\ntwo\nthree\n");
  CHECK(read_document(folder.write("b.JSON", "{\"a\": 1}")) ==
        read_document(folder.write("b.toml", "a = 1")));
  CHECK_THROWS_WITH(read_file(folder.write("c.txt", "one\ncaf\xE9")), Says("c.txt:2: not UTF-8"));
  CHECK_THROWS_WITH(read_file(folder.write("d.txt", std::string(kMaxFileBytes + 1, ' '))),
                    Says("limit of 32 MiB"));
  CHECK_THROWS_WITH(read_file(folder.path("missing")), Says("missing: cannot be read"));
  CHECK_THROWS_WITH(read_file(folder.path("")), Says("cannot be read"));

  const Place scenario(folder.write("week.toml", ""), 3);
  CHECK_THROWS_WITH(load_document("rules", "revised.", "rule set", scenario), Says("\"revised\"?"));
  CHECK_THROWS_WITH(load_document("rules", "c.toml", "rule set", scenario),
                    Says("week.toml:3: ") && Says("c.toml: cannot be read"));
  CHECK(load_document("rules", "b.toml", "rule set", scenario) == toml("a = 1"));
  CHECK_THROWS_WITH(load_document("rules", "b", "rule set", scenario),
                    Says("week.toml:3: unknown rule set") && Says("\"b.toml\"?"));
}

TEST_CASE("The built-in files are exactly those under data/") {
  std::set<std::string> on_disk;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("data")) {
    if (entry.path().extension() == ".toml") on_disk.insert(entry.path().lexically_relative("data").string());
  }
  REQUIRE_FALSE(on_disk.empty());
  std::set<std::string> built_in;
  for (const BuiltinFile& file : builtin_files("")) {
    built_in.emplace(file.path);
    CHECK(file.text == read_file("data/" + std::string(file.path)));
    CHECK(is_written_alike(file.parse(), parse_toml(file.text, "built-in " + std::string(file.path))));
    // The index is searched by halves, so it must be in order.
    CHECK(find_builtin(file.path) != nullptr);
  }
  CHECK(built_in == on_disk);
}

TEST_CASE("Built-in files are found by name") {
  REQUIRE(find_builtin("rules", "Gritty Realism") != nullptr);
  CHECK(find_builtin("rules", "Gritty Realism") == find_builtin("rules/gritty-realism.toml"));
  CHECK(find_builtin("rule", "revised") == nullptr);
  CHECK_THROWS_WITH(load_document("rules", "revisd", "rule set"),
                    R"(unknown rule set "revisd"; did you mean "revised"?)");
}

}  // namespace
}  // namespace respite::input
