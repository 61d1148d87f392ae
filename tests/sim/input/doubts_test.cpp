// Where a library's own way would misread a user's text.
#include "sim/input/formats.hpp"
#include "sim/input/text.hpp"
#include "tests/support/catch.hpp"

using namespace respite::input;

TEST_CASE("accents make no difference to a name, but the marks of other scripts do") {
  CHECK(same_name("Éowyn", "eowyn"));
  CHECK(same_name("Ήρα", "ηρα"));
  CHECK(same_name("\u30D0", "\u30CF\u3099"));  // One letter, composed and apart.
  CHECK_FALSE(same_name("バット", "ハット"));
  CHECK_FALSE(same_name("ป่า", "ปา"));
  CHECK_FALSE(same_name("कुल", "कल"));
  CHECK_FALSE(same_name("мой", "мои"));
  CHECK(fold("≠") == "≠");
}

TEST_CASE("whatever is read can be written as JSON and read again") {
  const Node document = parse_toml("a = nan\nb = -inf\nc = 1.5", "test.toml");
  CHECK(document["a"] == Node("nan"));
  CHECK(parse_json(to_json(document), "test.json") == document);
  CHECK_THROWS_WITH(parse_toml("\nname = \"a\\u0000b\"", "test.toml"), Says("test.toml:2") && Says("U+0000"));
  CHECK_THROWS_WITH(parse_json(R"({"a\u0000": 1})", "test.json"), Says("U+0000"));
}

TEST_CASE("advice on a line of TOML does not depend on the script of what comes before the fault") {
  for (const std::string name : {"abcdefghij", "あいうえおかきくけこ"}) {
    CHECK_THROWS_WITH(parse_toml("step = { name = \"" + name + "\", hazard = 2d6 }", "test.toml"),
                      Says("goes in quotes"));
  }
}
