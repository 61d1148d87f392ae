// How one rule set differs from another, in English.
#include "sim/rules/english.hpp"

#include <string>

#include "sim/input/builtin.hpp"
#include "sim/input/edit.hpp"
#include "sim/rules/readings.hpp"
#include "tests/support/catch.hpp"

namespace respite::rules {
namespace {

std::string told(const input::Node& baseline, const input::Node& variant) {
  std::string text;
  for (const Change& change : changes_in_english(baseline, variant)) text += change.text + "\n";
  return text;
}

std::string told(std::string_view setting) {
  const input::Node standard = load_rule_set("standard");
  input::Node variant = standard;
  const input::Edit edit = input::parse_edit(setting);
  edit_rule_set(variant, edit.path, edit.value);
  return told(standard, variant);
}

TEST_CASE("Only what changed is told") {
  CHECK(told("dying.dc=10").empty());
  CHECK(told("dying.dc=12") == "A death save has a DC of 12.\n");
  CHECK(told("dying.scar_from_leftover=50%") ==
        "A character who drops to 0 hit points loses 50% of the damage past 0 from its hit point maximum.\n");
  CHECK(told("rests.long.hit_points=level * 2") ==
        "On a long rest, a character regains twice its level in hit points.\n");
  CHECK(told("rests.long.hit_points=level + 3") ==
        "On a long rest, a character regains (level + 3) hit points.\n");
  CHECK(told("rests.long.recover_dice=hit_dice / 4") ==
        "On a long rest, a character recovers a quarter of its hit dice.\n");
  CHECK(told("rests.long.once_in=none") == "No longer true: a long rest comes at most once in 24 h.\n");
  CHECK_THAT(
      told(load_rule_set("standard"), load_rule_set("revised")),
      Says("(Squalid: none; Poor: a quarter; Modest: half;") && Says("only after a short or long rest"));
  CHECK_THAT(told(load_rule_set("standard"), load_rule_set("supplies")),
             Says("a count of supplies, which starts at"));
}

TEST_CASE("Every built-in set, and every other reading of it, has words for each of its changes") {
  const auto check = [](const input::Node& baseline, const input::Node& variant) {
    CHECK_THAT(told(baseline, variant), !Says("written otherwise") && !Says("_ ") && !Says("{"));
  };
  const input::Node standard = load_rule_set("standard");
  for (const input::BuiltinFile& file : input::builtin_files("rules")) {
    const input::Node variant = load_rule_set(file.parse()["name"].text());
    CAPTURE(variant["name"].text());
    check(standard, variant);
    check(variant, standard);
  }
  const input::Node revised = load_rule_set("revised");
  for (const Reading& reading : readings_of(revised)) {
    for (const Answer& answer : reading.alternatives) {
      CAPTURE(reading.question, answer.label);
      input::Node variant = revised;
      for (const input::Edit& edit : answer.edits) edit_rule_set(variant, edit.path, edit.value);
      check(revised, variant);
    }
  }
}

}  // namespace
}  // namespace respite::rules
