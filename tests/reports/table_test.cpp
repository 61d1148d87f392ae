// Tables, their CSV, and text on a terminal.
#include "reports/table.hpp"

#include <rapidcheck.h>

#include <cmath>
#include <cstdint>

#include "reports/csv.hpp"
#include "reports/terminal_text.hpp"
#include "tests/support/catch.hpp"

using namespace respite::reports;
using Texts = std::vector<std::string>;

namespace {

std::string csv_of(const Cell& cell) {
  Table table{"a"};
  table.add({cell});
  const std::string text = to_csv(table);
  return text.substr(2, text.size() - 3);
}

int line_of_fault(std::string_view text) {
  try {
    from_csv(text);
  } catch (const BadCsv& error) {
    return error.line();
  }
  return 0;
}

}  // namespace

TEST_CASE("a cell keeps ten digits, however rare the event") {
  CHECK(Cell(1.0 / 3).text() == "0.3333333333");
  CHECK(Cell(2.5e-11).number() == 2.5e-11);
  CHECK(Cell(-0.0).text() == "0");
  CHECK(Cell(std::uint64_t{10'000'000'001}).text() == "10000000001");
  CHECK(Cell(NAN).text().empty());
  CHECK(Cell(-HUGE_VAL).text().empty());
  CHECK_FALSE(Cell("12 days").number());
  CHECK_FALSE(Cell("inf").number());
}

TEST_CASE("rows are found by what their columns hold") {
  Table table{"rules", "day", "estimate"};
  table.add({"standard", 1, 0.5});
  table.add({"revised", 1, NAN});
  table.add({"standard", 2, "much"});

  CHECK(table.find({{"rules", "standard"}, {"day", 1}})->number("estimate") == 0.5);
  CHECK_FALSE(table.find({{"rules", "revised"}, {"day", 2}}));
  CHECK(table.where({{"day", 1}}).size() == 2);
  CHECK(table.distinct("rules") == Texts{"standard", "revised"});
  CHECK(std::isnan(table.row(1).number("estimate")));
  CHECK_THROWS_WITH(table.row(2).number("estimate"), Says("\"much\""));
  CHECK_THROWS_WITH(table.find({{"night", 1}}), Says("no column \"night\""));
  CHECK_THROWS_AS(table.add({"short"}), std::invalid_argument);

  Table sweep{"level", "rules", "day", "estimate"};
  sweep.append(table.where({{"day", 1}}), {5});
  CHECK(to_csv(sweep) == "level,rules,day,estimate\n5,standard,1,0.5\n5,revised,1,\n");
}

TEST_CASE("text that a spreadsheet would run stays text") {
  CHECK(csv_of("=1+1") == "'=1+1");
  CHECK(csv_of("+cmd") == "'+cmd");
  CHECK(csv_of("-2+3") == "'-2+3");
  CHECK(csv_of("@SUM(A1)") == "'@SUM(A1)");
  CHECK(csv_of(" =1") == "\"' =1\"");
  CHECK(csv_of("\tx") == "\"'\tx\"");
  CHECK(csv_of("a;=1") == "\"a;=1\"");
  CHECK(csv_of(-0.25) == "-0.25");
  CHECK(csv_of("'Arry") == "'Arry");
  CHECK(csv_of("say \"hi\", twice") == R"("say ""hi"", twice")");
}

TEST_CASE("any text reads back as written") {
  const auto awkward =
      rc::gen::container<std::string>(rc::gen::elementOf(std::string("'=-+@1.a,;\" \t\r\n")));
  CHECK(rc::check([&] {
    Table table{"first", *awkward};
    table.add({"x", *awkward});
    table.add({*awkward, "y"});
    RC_ASSERT(from_csv(to_csv(table)) == table);
  }));
}

TEST_CASE("delimited text is read as people save it") {
  const auto records = read_csv_records("\xEF\xBB\xBFname; hp\r\n\r\n;\r\n\"Ogre\nchief\";59\r5\" nail;1,5");
  REQUIRE(records.size() == 3);
  CHECK(records[0].fields == Texts{"name", "hp"});
  CHECK(records[1].fields == Texts{"Ogre\nchief", "59"});
  CHECK(records[2].fields == Texts{"5\" nail", "1.5"});
  CHECK(records[1].line == 4);
  CHECK(records[2].line == 6);
  CHECK(read_csv_records("a\t\tb\n").front().fields == Texts{"a", "", "b"});
}

TEST_CASE("the header says what parts the cells, whatever stands above it") {
  const auto records = read_csv_records("sep=|\n\"Marsh\" beasts, by weight\nname|lb, wet\nGnat|0,5\n",
                                        [](const Texts& cells) { return cells.front() == "name"; });
  REQUIRE(records.size() == 2);
  CHECK(records[1].fields == Texts{"Gnat", "0.5"});
  CHECK(records[1].line == 4);
}

TEST_CASE("broken CSV is refused with its line") {
  CHECK(line_of_fault("a,b\n\"Lucky\" Jack,1\nOgre,2\nSam \"Red\",3\n") == 2);
  CHECK(line_of_fault("") == 1);
  CHECK(line_of_fault("a,b\n1,2\n\n3\n") == 4);
  CHECK(line_of_fault("a,b\n1,\"2\n3,4\n") == 2);
}

TEST_CASE("nothing printed can steer a terminal") {
  CHECK(terminal_safe("a\x1b[2Jb\r\n\x7f") == R"(a\x1b[2Jb\x0d\n\x7f)");
  CHECK(terminal_safe("\xc2\x9b") == "\\u009b");
  CHECK(terminal_safe(std::string{'\xe2', '\x80', '\xae'}) == "\\u202e");
  CHECK(terminal_safe("\x9b!") == "\\x9b!");
  CHECK(terminal_safe("Éowyn 竜") == "Éowyn 竜");
}

TEST_CASE("columns line up by their width on screen") {
  CHECK(aligned({{"竜", "5"}, {"Éowyn", "120"}}, {Align::left, Align::right}) == "竜       5\nÉowyn  120\n");
  const std::string word(20, 'x');
  CHECK(wrapped(word + " " + word + " y", "- ", 40) == "- " + word + "\n  " + word + " y\n");
}

TEST_CASE("a long table keeps every row") {
  constexpr int kRows = 1000;
  Table table{"row", "dots"};
  for (int row = 0; row < kRows; ++row) table.add({row, std::string(row % 5, '.')});
  REQUIRE(table.size() == kRows);
  for (int row = 0; row < kRows; ++row) {
    CHECK(table.row(row).number("row") == row);
    CHECK(table.row(row).text("dots") == std::string(row % 5, '.'));
  }
  CHECK(table.where({{"dots", ""}}).size() == kRows / 5);
  CHECK(from_csv(to_csv(table)) == table);
}

TEST_CASE("a point marks thousands only in a sheet that has decimal commas") {
  using Fields = std::vector<std::string>;
  const auto row_of = [](const std::string& row) {
    return respite::reports::read_csv_records("a;b\n" + row).back().fields;
  };
  CHECK(row_of("0,5;3.650;-1.234.567,5;0.125;1.5;v1.000;") ==
        Fields{"0.5", "3650", "-1234567.5", "0.125", "1.5", "v1.000", ""});
  CHECK(row_of("0.5;3.650") == Fields{"0.5", "3.650"});
}
