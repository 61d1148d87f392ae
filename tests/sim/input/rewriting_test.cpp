#include <algorithm>
#include <array>

#include "engine/dice/dice.hpp"
#include "sim/input/builtin.hpp"
#include "sim/input/edit.hpp"
#include "sim/input/formats.hpp"
#include "tests/support/catch.hpp"

namespace respite::input {
namespace {

std::string with(const std::string& text, std::string_view path, std::string_view value) {
  Node wanted = parse_toml(text, {});
  set_path(wanted, path, parse_value(value));
  return rewritten(text, wanted);
}

std::string saying(const std::string& text, std::string_view other) {
  return rewritten(text, parse_toml(other, {}));
}

TEST_CASE("A changed value leaves the rest of its line alone") {
  CHECK(with("a   = 1  # one\nb = 'x # y'\n", "a", "2") == "a   = 2  # one\nb = 'x # y'\n");
  CHECK(with("t = {a=1,  b = 2}", "t.a", "2d6 + 1") == "t = {a=\"2d6 + 1\",  b = 2}");
  CHECK(with("[\"a ]\".b]\n'c=' = 1\n", "a ].b.c=", "2") == "[\"a ]\".b]\n'c=' = 2\n");
  CHECK(with("[[s]]\nd = 1\n[[s]]\nd = 1\n[s.q]\nd = 1\n", "s.2.q.d", "5") ==
        "[[s]]\nd = 1\n[[s]]\nd = 1\n[s.q]\nd = 5\n");
}

TEST_CASE("A new key goes with its fellows") {
  CHECK(with("[a]\nx = 1 # x\n\n# On b\n[b]\n", "a.y", "2") == "[a]\nx = 1 # x\ny = 2\n\n# On b\n[b]\n");
  CHECK(with("t = { a = 1 }\n", "t.b", "2") == "t = { a = 1, b = 2 }\n");
  CHECK(with("t.a = 1\nu = 1\n", "t.b", "2") == "t.a = 1\nt.b = 2\nu = 1\n");
  CHECK(with("n = 1\n", "rests.long.wait", "1 h") == "n = 1\n\n[rests.long]\nwait = \"1 h\"\n");
  CHECK(with("[rests.long]\nx = 1\n", "rests.quick", "false") ==
        "[rests.long]\nx = 1\n\n[rests]\nquick = false\n");
}

TEST_CASE("A list keeps its layout as it grows and shrinks") {
  const std::string text = "s = [\n  1,  # one\n  2  # two\n]\n";
  CHECK(saying(text, "s = [1, 2, 3]") == "s = [\n  1,  # one\n  2,  # two\n  3,\n]\n");
  CHECK(saying(text, "s = [2]") == "s = [\n  # one\n  2  # two\n]\n");
  CHECK(saying(text, "s = 0") == "# one\n# two\ns = 0\n");
  CHECK(saying("[[s]]\na = 1\n\n[t]\n", "s = [{a = 1}, {a = 2}]\nt = {}") ==
        "[[s]]\na = 1\n\n[[s]]\na = 2\n\n[t]\n");
}

TEST_CASE("A key that goes leaves its comment") {
  CHECK(saying("a = 1 # why\n\n[t]\nb = 2\n", "") == "# why\n");
  CHECK(saying("t = { a = 1, b = 2, c = 3 }", "t.b = 2") == "t = { b = 2 }");
}

/// Adds, takes out or replaces some part.
void disturb(Node& node, Dice& dice) {
  const auto any_value = [&] {
    constexpr std::array kValues{"1", "\"a, ]}\"", "[1, 2]", "{}", "[]", "{ a = { b = 1 } }", "[{ a = 1 }]"};
    return parse_value(kValues[dice.pick(kValues.size())]);
  };
  const int parts = static_cast<int>(node.members().size() + node.items().size());
  if (parts == 0 || dice.pick(6) == 0) {
    if (node.is_list()) node.push_back(any_value());
    if (node.is_table()) node.set("new " + std::to_string(dice.pick(3)), any_value());
    return;
  }
  const int which = dice.pick(parts);
  Node& part = node.is_list() ? node.items()[which] : node.members()[which].value;
  if ((part.is_list() || part.is_table()) && dice.pick(4) > 0) {
    disturb(part, dice);
  } else if (dice.pick(2) == 0) {
    part = any_value();
  } else if (node.is_list()) {
    node.items().erase(node.items().begin() + which);
  } else {
    node.members().erase(node.members().begin() + which);
  }
}

TEST_CASE("Any change to a built-in file can be written into it, and no comment is lost", "[long]") {
  Dice dice(Stream(1, 1));
  for (const std::string_view folder : {"rules", "scenarios", "starters"}) {
    for (const BuiltinFile& file : builtin_files(folder)) {
      std::string text(file.text);
      // So that a "#" in a string is not taken for a comment.
      const auto comments = [](const std::string& all) {
        return std::ranges::count(all, '#') - std::ranges::count(to_toml(parse_toml(all, {})), '#');
      };
      for (int change = 0; change < 30; ++change) {
        Node wanted = parse_toml(text, {});
        disturb(wanted, dice);
        INFO(text << "\n-- into --\n" << to_toml(wanted));
        const std::string next = rewritten(text, wanted);
        REQUIRE(parse_toml(next, {}) == wanted);
        REQUIRE(comments(next) == comments(text));
        text = next;
      }
    }
  }
}

}  // namespace
}  // namespace respite::input
