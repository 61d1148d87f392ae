// Whatever the results, a report's sentences agree with the tables and charts that its reader sees.
#include <algorithm>
#include <cmath>
#include <regex>
#include <string>
#include <utility>
#include <vector>

#include "reports/content/document.hpp"
#include "tests/reports/made_up_results.hpp"
#include "tests/support/catch.hpp"

using namespace respite::reports;
using respite::testing::from_to;
using respite::testing::MadeUp;

namespace {

using Entries = std::vector<Entry>;

struct Page {
  explicit Page(const Results& results) : document(compose(Run(results))) {
    for (const Finding& finding : document.findings.leading)
      leading += finding.claim + " " + finding.evidence + "\n";
    text = leading;
    for (const Finding& finding : document.findings.further)
      text += finding.claim + " " + finding.evidence + "\n";
    document.sections.push_back(document.verdict);
    RC_LOG() << text;
  }

  /// An empty one, if the page has none such.
  Figure figure(const std::string& id) const {
    for (const Section& section : document.sections) {
      if (const auto found = std::ranges::find(section.figures, id, &Figure::id);
          found != section.figures.end())
        return *found;
    }
    return {};
  }

  /// Of the table of every measure: its name, each rule set's level, and then each difference.
  Entries measure(const std::string& name) const {
    const Grid grid = figure("all-figures").grid;
    const auto found =
        std::ranges::find(grid.rows, name, [](const Entries& row) { return row.front().text; });
    RC_ASSERT(found != grid.rows.end());
    return *found;
  }

  bool says(const std::string& words) const { return text.find(words) != std::string::npos; }

  /// The whole of the first match and then its groups, or nothing.
  std::vector<std::string> find(const std::string& pattern) const {
    std::smatch match;
    std::regex_search(text, match, std::regex(pattern));
    return {match.begin(), match.end()};
  }

  Document document;
  std::string leading;
  std::string text;
};

/// Whether two roundings can be of one number.
bool is_same_figure(const std::string& one, const std::string& other) {
  const auto half_digit = [](const std::string& text) {
    const std::size_t point = text.find('.');
    const std::size_t decimals = point == std::string::npos ? 0 : text.find_last_of("0123456789") - point;
    return 0.5 * std::pow(0.1, decimals);
  };
  return std::abs(std::stod(one) - std::stod(other)) <= half_digit(one) + half_digit(other);
}

/// As a reader takes it from a difference in bold.
int sign_of(const Entry& entry) {
  if (!entry.clear) return 0;
  return entry.text.starts_with('-') ? -1 : 1;
}

/// The same for "1.7 → 2.1".
int direction_of(const Entry& entry) {
  if (!entry.clear) return 0;
  const double gap = std::stod(entry.text.substr(entry.text.rfind(' '))) - std::stod(entry.text);
  RC_ASSERT(gap != 0);
  return gap > 0 ? 1 : -1;
}

/// `signs` are of the two measures of deaths, and then of the dead or maimed.
void check_verdict(const std::string& verdict, const std::vector<int>& signs) {
  const bool up = std::ranges::count(signs, 1) > 0;
  const bool down = std::ranges::count(signs, -1) > 0;
  const bool by_deaths = signs.at(0) != 0 || signs.at(1) != 0;
  RC_ASSERT(up == (verdict == "deadlier" || verdict == "harsher" || verdict == "mixed"));
  RC_ASSERT(down == (verdict == "less deadly" || verdict == "gentler" || verdict == "mixed"));
  if (up != down) RC_ASSERT(by_deaths == (verdict == "deadlier" || verdict == "less deadly"));
}

void check_verdict_row(const Entries& row) {
  check_verdict(row.at(1).text, {direction_of(row.at(2)), direction_of(row.at(3)), direction_of(row.at(4))});
}

/// "41% ..., against 40% (which could be chance)", beside its row of the table.
void check_comparison(const std::vector<std::string>& told, const Entries& row) {
  RC_ASSERT(told.size() == 4U);
  const double gap = std::stod(told[1]) - std::stod(told[2]);
  if (row[3].clear) RC_ASSERT(gap * sign_of(row[3]) > 0);
  RC_ASSERT(told[3].empty() == (row[3].clear || told[1] == told[2]));
  RC_ASSERT(is_same_figure(told[1], row[2].text) && is_same_figure(told[2], row[1].text));
}

MadeUp a_run(int rule_sets) {
  MadeUp made(rule_sets);
  made.add_run();
  return made;
}

}  // namespace

TEST_CASE("the verdict is that of the differences in bold") {
  CHECK(rc::check([] {
    const int count = from_to(2, 4);
    const Page page(a_run(count).results);
    const Grid verdicts = page.figure("verdicts").grid;
    for (int variant = 1; variant < count; ++variant) {
      std::vector<int> signs;
      for (const char* name : {"Deaths per 100 fights", "Dead", "Lost"})
        signs.push_back(sign_of(page.measure(name).at(count + variant)));
      const Entries& row = verdicts.rows.at(variant - 1);
      check_verdict(row.at(1).text, signs);
      check_verdict_row(row);

      std::string said =
          page.find(fmt::format("r{}[^;]*? (?:is|are) ([^;.]*?)(?: than|;|\\.)", variant)).at(1);
      if (said.starts_with("in part")) said = "mixed";
      check_verdict(said, signs);
    }
  }));
}

TEST_CASE("figures in a sentence are the table's, and lean the way that it says") {
  CHECK(rc::check([] {
    const Page page(a_run(2).results);
    const std::string against = R"(, against ([\d.%]+\d%?|\d%?)(?: under r0)?( \(which could be chance\))?)";
    check_comparison(page.find(R"(([\d.%]+) of characters end up dead)" + against), page.measure("Dead"));
    check_comparison(page.find(R"(([\d.%]+) end up dead or maimed)" + against), page.measure("Lost"));
    const Entries progress = page.measure("Progress");
    check_comparison(page.find(R"(wins ([\d.%]+) of the fights ahead of it)" + against), progress);
    RC_ASSERT(page.says("gets further") == (sign_of(progress[3]) > 0));
    RC_ASSERT(page.says("gets less far") == (sign_of(progress[3]) < 0));
  }));
}

TEST_CASE("why names the largest clear share on the side of the difference, which has one figure") {
  CHECK(rc::check([] {
    MadeUp made = a_run(2);
    made.add_explain();
    const Page page(made.results);
    const Entry difference = page.measure("Lost")[3];
    const Grid shares = page.figure("explain-lost").grid;
    RC_ASSERT(shares.rows.back().back().joined() == difference.joined());

    // The chart has the largest first.
    const auto largest = std::ranges::find_if(shares.rows, [&](const Entries& row) {
      return row[1].text == "One clause" && difference.clear && sign_of(row[2]) == sign_of(difference);
    });
    const auto told = page.find(
        R"(Why: (\w+)[^\n]*maimed[^\n]*Rule (\d)\. That is ([\d.]+) (of the|against a net) ([\d.]+))");
    RC_ASSERT(told.empty() == (largest == shares.rows.end()));
    if (told.empty()) return;
    RC_ASSERT(largest->front().text == "C" + told[2]);
    const double part = std::stod(told[3]);
    const double whole = std::stod(told[5]);
    RC_ASSERT(whole == std::abs(std::stod(difference.text)));
    RC_ASSERT((told[4] == "of the" ? part <= whole : part > whole));
    RC_ASSERT((told[1] == "one" ? 2 * part >= whole * 0.9 : part < whole));
  }));
}

TEST_CASE(
    "what is said of the changes tried counts the rows of their table, and the chart has all that matter") {
  CHECK(rc::check([] {
    MadeUp made = a_run(2);
    made.add_sensitivity();
    const Page page(made.results);
    const auto rows = page.figure("sensitivity-all-death_rate").grid.rows;
    const auto on_side = [&](int sign) {
      return std::ranges::count(rows, sign, [](const Entries& row) { return sign_of(row[4]); });
    };
    const int own = sign_of(page.measure("Dead")[3]);
    if (const auto all = page.find(R"(Each of (\d+) other.* gives (more|fewer))"); !all.empty()) {
      const int sign = all[2] == "more" ? 1 : -1;
      RC_ASSERT(std::stol(all[1]) == std::ssize(rows) && on_side(sign) == std::ssize(rows) && sign != -own);
    } else {
      const auto told = page.find(
          R"(Of (\d+) other.*, (\d+) clearly gives? (more|fewer) deaths, (\d+) the reverse, and (\d+))");
      const int sign = told.at(3) == "more" ? 1 : -1;
      RC_ASSERT(std::stol(told[1]) == std::ssize(rows) && std::stol(told[5]) == on_side(0));
      RC_ASSERT(std::stol(told[2]) == on_side(sign) && std::stol(told[4]) == on_side(-sign) && sign != -own);
    }
    RC_ASSERT(page.says("be reversed") == (own != 0 && on_side(-own) > 0));
    RC_ASSERT(page.says("either way") == (own == 0 && on_side(1) > 0 && on_side(-1) > 0));

    const auto moving = std::ranges::count_if(rows, [](const Entries& row) { return row[3].clear; });
    const Figure chart = page.figure("sensitivity-death_rate");
    RC_ASSERT(std::ssize(chart.grid.rows) == moving);
    if (moving > 0) RC_ASSERT(chart.caption.find(fmt::format("all {} that", moving)) != std::string::npos);
  }));
}

TEST_CASE("each tier's verdict is that of its row, whose figures are the chart's") {
  CHECK(rc::check([] {
    MadeUp made(2);
    made.add_sweep();
    const Page page(made.results);
    const Grid verdicts = page.figure("verdicts").grid;
    const Grid charted = page.figure("verdict").grid;
    RC_ASSERT(verdicts.rows.size() > 1U && verdicts.rows.size() == charted.rows.size());
    for (std::size_t tier = 0; tier < verdicts.rows.size(); ++tier) {
      const Entries& row = verdicts.rows[tier];
      const Entries& bars = charted.rows[tier];
      check_verdict_row(row);
      RC_ASSERT(row[0].text == bars[0].text);
      RC_ASSERT(is_same_figure(row[4].text.substr(0, row[4].text.find(' ')), bars[1].text));
      RC_ASSERT(is_same_figure(row[4].text.substr(row[4].text.rfind(' ')), bars[2].text));
    }
  }));
}

TEST_CASE("a sweep's findings count the cells that its heat map colours, on both sides") {
  CHECK(rc::check([] {
    const int count = from_to(2, 4);
    MadeUp made(count);
    made.add_sweep();
    const Page page(made.results);
    const std::vector<Point> cells = page.figure("sweep-difference-death_rate").chart.value().points;
    for (int variant = 1; variant < count; ++variant) {
      const std::string rules = fmt::format("r{}", variant);
      const auto coloured = [&](int sign) {
        return std::ranges::count_if(cells, [&](const Point& cell) {
          return (count == 2 || cell.view == rules) && cell.estimate.clear_sign() == sign;
        });
      };
      std::pair<long, long> told;
      if (const auto one = page.find(
              rules + R"( gives (more|fewer) deaths in (\d+) of \d+ \w+(?: and the reverse in (\d+))?)");
          !one.empty()) {
        told = {std::stol(one[2]), std::stol("0" + one[3])};
        if (one[1] == "fewer") std::swap(told.first, told.second);
      } else if (const auto many = page.find("in deaths from[^\n]*" + rules + R"( (\d+) and (\d+))");
                 !many.empty()) {
        told = {std::stol(many[1]), std::stol(many[2])};
      }
      RC_ASSERT(told.first == coloured(1) && told.second == coloured(-1));
    }
  }));
}

TEST_CASE("at most five findings lead a balance report, with no setting's path in them") {
  const std::regex path("[a-z][._][a-z]");
  CHECK(rc::check([&] {
    MadeUp made = a_run(from_to(2, 3));
    made.add_explain();
    made.add_sensitivity();
    made.add_sweep();
    const Page page(made.results);
    RC_ASSERT(std::ranges::count(page.leading, '\n') <= 5);
    RC_ASSERT(!std::regex_search(page.leading, path));
  }));
}
