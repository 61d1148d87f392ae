#include "sim/input/formula.hpp"
#include "sim/input/problems.hpp"
#include "sim/input/quantities.hpp"
#include "sim/input/text.hpp"
#include "tests/support/catch.hpp"

namespace respite::input {
namespace {

Variables cleric() {
  return {{"level", 5}, {"slot", 3}, {"wis", -1}, {"die", 10}, {"max_hp", 38}, {"minutes", 2}};
}
std::int64_t value_of(std::string_view text) { return Formula(text).integer(cleric()); }

TEST_CASE("Dice are read as people type them") {
  for (const char* const text :
       {"2d6-3", "2D6 - 3", " 2d6 − 3 ", "2 d 6\u00A0–\u00A03", "-3 + 2d6", "2d6 + -3", "d6+d6-3"}) {
    CHECK(parse_roll(text) == Roll{2, 6, -3});
  }
  CHECK(parse_roll("d8") == Roll{1, 8, 0});
  CHECK(parse_roll("d%") == Roll{1, 100, 0});
  CHECK(parse_roll("+7") == Roll{0, 0, 7});
  CHECK(parse_roll("0d6") == Roll{});
  CHECK(parse_rolls("2d6+1d4-1") == Rolls{{2, 6, -1}, {1, 4, 0}});
}

TEST_CASE("Any part of a roll may be a formula") {
  CHECK(parse_roll("(slot+5)d6", cleric()) == Roll{8, 6, 0});
  CHECK(parse_roll("1d8+WIS", cleric()) == Roll{1, 8, -1});
  CHECK(parse_roll("(ceil(level/2))d6", cleric()) == Roll{3, 6, 0});
  CHECK(parse_roll("(level/2)d6 + level/2", cleric()) == Roll{2, 6, 2});
  CHECK(parse_roll("1d(die) + die", cleric()) == Roll{1, 10, 10});
}

TEST_CASE("Faulty dice are refused with the cause") {
  for (const char* const text :
       {"", "2d", "2d6+", "2d6 3", "(1", "1)", "2d6d6", "min(1)", "1 < 2 < 3", "2d6 fire"}) {
    CHECK_THROWS_WITH(parse_rolls(text), Says("is not a number"));
  }
  for (const char* const text : {"2 * 1d6", "1d8 - 1d4", "-1d4", "max(1d6, 3)", "(1d4)d6", "(1d6 + 1) / 2"}) {
    CHECK_THROWS_WITH(parse_rolls(text), Says("other than add"));
  }
  CHECK_THROWS_WITH(parse_roll("10 (2d6 + 3)"), Says("either the number or the dice"));
  CHECK_THROWS_WITH(parse_roll("1d6+1d4"), Says("several sizes"));
  CHECK_THROWS_WITH(parse_roll("(-1)d6"), Says("negative number of dice"));
  CHECK_THROWS_WITH(parse_roll("1d0"), Says("1 to 1000 sides"));
  CHECK_THROWS_WITH(value_of("1d6"), Says("fixed number"));
}

TEST_CASE("Formulas stop at their limits") {
  CHECK(parse_roll("1000d1000+1000000") == Roll{1000, 1000, 1'000'000});
  CHECK_THROWS_WITH(parse_rolls("600d6+401d4"), Says("more than 1000 dice"));
  CHECK_THROWS_WITH(parse_roll("1d1001"), Says("1 to 1000 sides"));
  CHECK_THROWS_WITH(parse_roll("1d6+1000001"), Says("modifier beyond"));
  CHECK(value_of(std::string(20, '(') + "1" + std::string(20, ')')) == 1);
  CHECK_THROWS_WITH(value_of(std::string(21, '(') + "1" + std::string(21, ')')), Says("more than 20 deep"));
  CHECK_THROWS_WITH(value_of(std::string(501, '1')), Says("longer than 500"));
  CHECK_THROWS_WITH(value_of(std::string(400, '9')), Says("too large"));
  CHECK_THROWS_WITH(value_of("99999999 * 99999999"), Says("too large"));
}

TEST_CASE("Arithmetic is exact until the result rounds down") {
  CHECK(value_of("1 + level * 2") == 11);
  CHECK(value_of("10 - 3 - 2") == 5);
  CHECK(value_of("max_hp / 4") == 9);
  CHECK(value_of("level / 2 * 2") == 5);
  CHECK(value_of("floor(level / 2) × 2") == 4);
  CHECK(value_of("1 / 49 * 49") == 1);
  CHECK(value_of("wis / 2") == -1);
  CHECK(value_of("max(1, wis) + min(9, minutes, 4)") == 3);
  CHECK(value_of("(level >= 5) + (level > 5) * 2 + (level <= 4) * 4 + (level < 6) * 8") == 9);
  CHECK(value_of("(level == 5) + (level != 5) * 2") == 1);
  CHECK(Formula("level * .5").number(cleric()) == 2.5);
  CHECK(Formula().integer() == 0);
  CHECK(Formula("level + slot * level").names() == std::vector<std::string>{"level", "slot"});
  CHECK_THROWS_WITH(value_of("1 / (level - 5)"), Says("divides by zero"));
  CHECK_THROWS_WITH(value_of("levle"), R"(unknown variable "levle"; did you mean "level"?)");
}

TEST_CASE("A label after dice is split off") {
  const auto parts = [](std::string_view text) {
    const Labelled labelled = split_label(text);
    return std::string(labelled.formula) + '|' + std::string(labelled.label);
  };
  CHECK(parts("2d6+3 slashing") == "2d6+3|slashing");
  CHECK(parts("1d8 + wis  magical fire") == "1d8 + wis|magical fire");
  CHECK(parts("(slot) d6 damage") == "(slot) d6|damage");
  CHECK(parts("1d8 − wis") == "1d8 − wis|");
  CHECK(parts("max(1, wis)") == "max(1, wis)|");
}

TEST_CASE("Numbers are read where they are unambiguous") {
  for (const char* const text : {"0.25", "0,25", "0,250", ".25", "25%", "25 %", "+1/4", "2.5e-1"})
    CHECK(parse_number(text) == 0.25);
  for (const char* const text : {"1e6", "1_000_000", "1,000,000", "1 000 000"})
    CHECK(parse_number(text) == 1e6);
  CHECK(parse_number("−2") == -2);
  CHECK_THROWS_WITH(parse_number("1,000"), Says("ambiguous"));
  CHECK_THROWS_WITH(parse_number("1/0"), Says("divides by zero"));
  for (const char* const text :
       {"", "%", "nan", "inf", "1e999", "--1", "1,2,3", "1 1/2", "1½", "1.000,5", "3 hp"}) {
    CHECK_FALSE(try_parse_number(text));
  }
}

TEST_CASE("Durations are minutes") {
  for (const char* const text :
       {"90 min", "90m", "1.5 h", "1,5 Hours", "1h30min", "an hour and 30 minutes"}) {
    CHECK(parse_duration(text) == 90);
  }
  CHECK(parse_duration("1 week") == 7 * 24 * 60);
  CHECK(parse_duration("None") == 0);
  for (const int minutes : {0, 10, 60, 90, 1440, 1441, 10080, kMaxMinutes})
    CHECK(parse_duration(duration_text(minutes)) == minutes);
  for (const char* const text : {"", "8", "1h30", "-1 h", "hour"})
    CHECK_THROWS_WITH(parse_duration(text), Says("not a length of time"));
  CHECK_THROWS_WITH(parse_duration("2 huors"), Says("did you mean \"hours\"?"));
  CHECK_THROWS_WITH(parse_duration("0.5 min"), Says("whole number of minutes"));
  CHECK_THROWS_WITH(parse_duration("99999999999 days"), Says("longer than 3650 days"));
}

TEST_CASE("Names may have counts") {
  using Names = std::vector<CountedName>;
  for (const char* const text : {"ogre, 3 Wolves", "1x ogre; 3× Wolves,", "an ogre and 3 Wolves",
                                 "ogre + Wolves x3", "ogre, and 3 x Wolves"}) {
    CHECK(parse_counted_names(text) == Names{{1, "ogre"}, {3, "Wolves"}});
  }
  CHECK(parse_counted_names("2 xorn, Fang and Claw, ox 2") ==
        Names{{2, "xorn"}, {1, "Fang and Claw"}, {1, "ox 2"}});
  CHECK_THROWS_WITH(parse_counted_names("1,5 ogre"), Says("no name"));
  CHECK_THROWS_WITH(parse_counted_names("0 ogre"), Says("at least 1"));
  CHECK_THROWS_WITH(parse_counted_names("1d4 wolves"), Says("fixed count"));
  CHECK(parse_counted_names("Three wolves, two-headed troll") ==
        Names{{3, "wolves"}, {1, "two-headed troll"}});
  CHECK_THROWS_WITH(parse_counted_names("99999999999999999999 ogre"), Says("too large"));
  CHECK_THROWS_WITH(parse_counted_names(" , "), Says("found none"));
}

TEST_CASE("Names match across case, accents, separators and plurals") {
  CHECK(canonical("\u00A0Dire _ WÖLF ") == "dire-wolf");
  CHECK(canonical("ogre \u200B") == "ogre");
  CHECK(same_name("Will-o’-Wisp", "will o' wisp"));
  CHECK(same_name("E\u0301owyn", "éowyn"));
  CHECK_FALSE(same_name("_id", "id"));
  CHECK_FALSE(same_name("ogre", "ogres"));
  const std::vector<std::string> names{"wolf",     "harpy",  "lich", "swarm-of-rats",
                                       "succubus", "merman", "ooze", "erinyes"};
  std::size_t position = 0;
  for (const char* const plural :
       {"Wolves", "harpies", "liches", "Swarms of Rats", "succubi", "mermen", "oozes", "erinyes"}) {
    CHECK(find_name(plural, names) == position++);
  }
  CHECK_FALSE(find_name("wolverine", names));
}

TEST_CASE("The nearest spelling is offered only when it is near") {
  const std::vector<std::string> keys{"level", "hit_die", "hp", "initiative"};
  CHECK(nearest("levle", keys) == "level");
  CHECK(nearest("Hit Dice", keys) == "hit_die");
  CHECK(nearest("init", keys) == "initiative");
  CHECK(nearest("colour", keys).empty());
  CHECK(to_string(unknown("key", "x", keys)) ==
        R"(unknown key "x" (expected one of: level, hit_die, hp, initiative))");
}

}  // namespace
}  // namespace respite::input
