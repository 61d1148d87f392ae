// What the reports say, and that a user's text stays text in them.
#include "reports/report.hpp"

#include <algorithm>
#include <sstream>

#include "reports/content/document.hpp"
#include "reports/terminal_text.hpp"
#include "tests/reports/sample_results.hpp"
#include "tests/support/catch.hpp"

using namespace respite::reports;
using respite::testing::no_tables;
using respite::testing::two_rule_sets;

namespace {

/// A line for each finding.
std::string findings_of(const Results& results) {
  const Findings findings = compose(Run(results)).findings;
  std::string text;
  for (const auto& list : {findings.leading, findings.further}) {
    for (const Finding& finding : list) text += finding.claim + " " + finding.evidence + "\n";
  }
  return text;
}

Figure figure_of(const Results& results, const std::string& id) {
  for (const Section& section : compose(Run(results)).sections) {
    const auto found = std::ranges::find(section.figures, id, &Figure::id);
    if (found != section.figures.end()) return *found;
  }
  throw std::out_of_range("no figure " + id);
}

Results with(const std::string& name, const std::string& csv, Results results = no_tables()) {
  results.tables[name] = from_csv(csv);
  return results;
}

/// The nth rule set kills and loses `first + n * step`, give or take `margin`.
Results ladder(int count, double first, double step, double margin) {
  std::string names;
  Table summary{"rules", "metric", "estimate", "low", "high"};
  Table differences = summary;
  for (int n = 0; n < count; ++n) {
    const std::string name = "a-long-rule-name-" + std::to_string(n);
    names += (n == 0 ? "\"" : ",\"") + name + "\"";
    const double level = first + n * step;
    for (const char* metric : {"death_rate", "lost", "deaths_in_wipes", "deaths_otherwise"}) {
      summary.add({name, metric, level, std::max(level - margin, 0.0), std::min(level + margin, 1.0)});
      if (n > 0) differences.add({name, metric, n * step, n * step - margin, n * step + margin});
    }
  }
  Results results = no_tables(names);
  results.tables = {{"summary", summary}, {"differences", differences}};
  return results;
}

std::size_t widest_line(const std::string& text) {
  std::size_t widest = 0;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) widest = std::max(widest, display_width(line));
  return widest;
}

}  // namespace

TEST_CASE("a figure has the decimals that its interval supports") {
  CHECK(phrase({0.03124, 0.0296, 0.0331}, kShare) == "3.1% (3.0–3.3)");
  CHECK(phrase({0.504, 0.41, 0.6}, kShare) == "50% (41–60)");
  CHECK(phrase({-0.0124, -0.0151, -0.0097}, kShare.of_difference()) == "-1.2 points (-1.5 to -1.0)");
  CHECK(phrase({6.31, 6.12, 6.5}, {.suffix = " days"}) == "6.3 days (6.1–6.5)");
  CHECK(phrase({2.5, 2.5, 2.5}, {}) == "2.5 (2.5–2.5)");
  CHECK(phrase(Estimate{}, kShare) == "n/a");
}

TEST_CASE("rounding never turns some into none or all") {
  CHECK(phrase({0.5, -3, 4}, Unit{}.of_difference()) == "+1 (-3 to +4)");
  CHECK(phrase({0, 0, 0.00037}, kShare) == "0% (0–0.04)");
  CHECK(phrase({1, 0.99963, 1}, kShare) == "100% (99.96–100)");
  CHECK(phrase({0.9999, 0.99, 0.99999}, kShare) == "99.99% (99.0–99.999)");
  CHECK(phrase({0.01, 0.00004, 0.02}, kShare.of_difference()) == "+1.0 points (+0.004 to +2.0)");
  CHECK(phrase({-0.00001, -0.01, 0.01}, kShare.of_difference()) == "0.0 points (-1.0 to +1.0)");
}

TEST_CASE("a difference is claimed only when its interval excludes 0") {
  CHECK_THAT(
      findings_of(two_rule_sets()),
      Says("As played, revised is deadlier than standard. 3.0% of characters end up dead, against 2.0% "
           "under standard; 4.1% end up dead or maimed, against 4.0% (which could be chance).\n"));
  CHECK_THAT(findings_of(ladder(2, 0.5, -0.1, 0.05)), Says("a-long-rule-name-1 is less deadly than"));
  CHECK_THAT(findings_of(ladder(2, 0.5, 0.125, 0.125)), Says("is not clearly harsher or gentler"));
}

TEST_CASE("levels that clearly differ are never shown as the same") {
  const Estimate first{0.501, 0.4, 0.6};
  const Estimate second{0.504, 0.4, 0.6};
  CHECK(side_by_side(first, second, kShare, false).second == "50%");
  CHECK(side_by_side(first, second, kShare, true).first.starts_with("50.1"));
  CHECK(side_by_side(first, second, kShare, true).second.starts_with("50.4"));
}

TEST_CASE("no deaths gives an upper bound, and all dead a lower one") {
  CHECK_THAT(
      findings_of(ladder(2, 0, 0, 0.0004)),
      Says("Nobody ended up dead or maimed in 12,000 trials. The share who end up dead is 0% (0–0.04)"));
  CHECK_THAT(findings_of(ladder(2, 1, 0, 0.0004)), Says("Every character died"));
  CHECK_THAT(findings_of(ladder(2, 1, 0, 0.0004)), Says("100% (99.96–100)"));
}

TEST_CASE("deaths for each fight, progress and downtime lead together") {
  Results results = two_rule_sets();
  for (const char* metric : {"downtime_days", "progress", "deaths_per_100_fights"}) {
    results.tables["summary"].add({"standard", metric, 0.8, 0.79, 0.81});
    results.tables["summary"].add({"revised", metric, 0.6, 0.59, 0.61});
    results.tables["differences"].add({"revised", metric, -0.2, -0.21, -0.19});
  }
  for (const std::string& text : {findings_of(results), terminal_report(results)}) {
    CHECK_THAT(text, Says("revised is in part harsher and in part gentler"));
    CHECK_THAT(text, Says("the party gets less far and recovery is quicker"));
    CHECK_THAT(text, Says("Alive at"));
  }
}

TEST_CASE("a scenario that is too easy or too hard says so first, with what to change") {
  const std::string cannot = "This scenario is too";
  const Results easy = ladder(2, 0.002, 0.005, 0.001);
  const Results hard = ladder(2, 0.96, 0.03, 0.001);
  for (const Results& results : {easy, hard}) {
    CHECK(findings_of(results).starts_with(cannot));
    CHECK(terminal_report(results).find(cannot) < terminal_report(results).find("Dead"));
  }
  CHECK_THAT(findings_of(easy), Says("make the fights harder"));
  CHECK_THAT(findings_of(hard), Says("make the fights easier"));
  // One rule set in between is enough to tell them apart, and one alone has nothing to be told from.
  CHECK_THAT(findings_of(ladder(2, 0.002, 0.05, 0.001)), !Says(cannot));
  CHECK_THAT(findings_of(ladder(2, 0.9, 0.09, 0.001)), !Says(cannot));
  CHECK_THAT(findings_of(ladder(1, 0.002, 0, 0.001)), !Says(cannot));
}

TEST_CASE("stalemates are told when they are common") {
  const auto with_stalemates = [](double share) {
    Results results = two_rule_sets();
    results.tables["summary"].add({"revised", "stalemate_rate", share, share, share});
    return findings_of(results);
  };
  CHECK_THAT(with_stalemates(0.25), Says("Some fights are stalemates"));
  CHECK_THAT(with_stalemates(0.001), !Says("stalemates"));
}

TEST_CASE("many rule sets are counted, and the furthest is named") {
  const std::string findings = findings_of(ladder(13, 0.1, 0.01, 0.025));
  CHECK_THAT(findings, Says("a-long-rule-name-1 and a-long-rule-name-2 are not clearly harsher or gentler."));
  CHECK_THAT(findings, Says("10 rule sets are deadlier than a-long-rule-name-0;"));
  CHECK_THAT(findings, Says("to 22.0% under a-long-rule-name-12"));
}

TEST_CASE("the headline is given again without the assumed risk of disease") {
  const Results results = with("without_exposure",
                               "rules,metric,estimate,low,high\nrevised,death_rate,0.002,-0.001,0."
                               "005\nrevised,lost,0.001,-0.002,0.004\n",
                               two_rule_sets());
  CHECK_THAT(findings_of(results), Says("The verdict depends on the risk of disease"));
  CHECK_THAT(findings_of(results), Says("it would be “no clear difference” for revised"));
  CHECK_THAT(findings_of(two_rule_sets()), !Says("disease"));
}

TEST_CASE("the terminal reading fits 100 columns and has lost beside dead") {
  const int count = GENERATE(1, 2, 3, 13);
  const std::string text = terminal_report(ladder(count, 0.00123, 0.0111, 0.00011));
  CHECK(widest_line(text) <= 100);
  for (const char* part : {"Dead", "Lost", "defeat: killed", "respite replay --trial 812"})
    CHECK_THAT(text, Says(part));
  CHECK_THAT(text, Says("a-long-rule-name-" + std::to_string(count - 1)));
}

TEST_CASE("every reading says that a run was interrupted") {
  const auto report = GENERATE(&terminal_report, &brief_report, &markdown_report, &html_report);
  Results results = two_rule_sets();
  CHECK_THAT(report(results), !Says("Interrupted:"));
  results.run_json = no_tables(R"("standard", "revised")", R"(, "interrupted": true)").run_json;
  CHECK_THAT(report(results), Says("Interrupted:"));
}

TEST_CASE("survival is the other side of the death rate, and the living come with their share") {
  Results results = with("by_day",
                         "rules,day,metric,estimate,low,high\nstandard,1,death_rate,0.1,0.08,0.15\nstandard,"
                         "2,death_rate,0.2,0.1,0.3\n",
                         two_rule_sets());
  results = with(
      "among_living",
      "rules,day,metric,quantile,estimate,share_alive\n"
      "standard,1,hp_left,p10,0.2,0.9\nstandard,1,hp_left,median,0.6,0.9\nstandard,1,hp_left,p90,0.95,0.9\n",
      results);
  CHECK(figure_of(results, "survival").grid.rows[0][1].joined() == "90.0% (85.0–92.0)");
  CHECK(figure_of(results, "hp_left-by-day").grid.rows[0][2].joined() == "60% (20–95), 90% alive");
}

TEST_CASE("a sweep's findings allow for the number of cells") {
  Results results = no_tables();
  Table& sweep = results.tables["sweep"] =
      Table{"quality", "level", "rules", "metric", "estimate", "low", "high", "trials"};
  Table& differences = results.tables["sweep_differences"] =
      Table{"quality", "level", "rules", "metric", "estimate", "low", "high", "joint_low", "joint_high"};
  int level = 0;
  for (const double gap : {0.2, 0.1, 0.03, -0.1}) {
    sweep.add({"poor", ++level, "standard", "death_rate", 0.3, 0.28, 0.32, 1000});
    sweep.add({"poor", level, "revised", "death_rate", 0.3 + gap, 0.28 + gap, 0.32 + gap, 1000});
    differences.add(
        {"poor", level, "revised", "death_rate", gap, gap - 0.02, gap + 0.02, gap - 0.04, gap + 0.04});
  }
  results =
      with("crossings", "quality,rules,metric,key,from,to\npoor,revised,death_rate,level,2,4\n", results);

  const std::string findings = findings_of(results);
  CHECK_THAT(findings, Says("more deaths in 3 of 4 settings and the reverse in 1."));
  CHECK_THAT(findings, Says("1 of the 3 above could be chance."));
  CHECK_THAT(findings,
             Says("Above standard at level 1 to 3: by as much as +20.0 points (+18.0 to +22.0), at level "
                  "1, quality poor."));
  CHECK_THAT(findings, Says("from level 2 to 4 (quality poor)"));
  CHECK(figure_of(results, "sweep-death_rate").chart->spans.size() == 1);
  CHECK(figure_of(results, "sweep-difference-death_rate").chart->kind == ChartKind::heat);
  CHECK_THAT(terminal_report(results), Says("-10.0 pt (-12.0 to -8.0)*"));
}

TEST_CASE("sensitivity ranks only what is beyond noise, and says if the conclusion survives") {
  const std::string head =
      "setting,value,kind,metric,estimate,low,high,shift,shift_low,shift_high,rank,within_noise,label\n"
      "a,1,reading,death_rate,0.08,0.01,0.15,0.06,-0.01,0.13,,true,\n"
      "b,2,reading,death_rate,0.04,0.03,0.05,0.02,0.01,0.03,1,false,\n";
  const Results steady = with("sensitivity", head);
  CHECK_THAT(findings_of(steady),
             Says("Each of 2 other ways to read the rule or run the table gives more deaths"));
  CHECK_THAT(findings_of(steady), Says("1 other reading clearly moves") && !Says("b = 2"));
  CHECK_THAT(terminal_report(steady), !Says("a = 1"));
  CHECK(figure_of(steady, "sensitivity-all-death_rate").grid.rows[0][0].text == "noise");
  CHECK(figure_of(steady, "sensitivity-death_rate").grid.rows[0][2].joined() == "+2.0 pt (+1.0 to +3.0)");

  const Results reversed =
      with("sensitivity",
           head + "c,3,tactic,death_rate,-0.02,-0.03,-0.01,-0.04,-0.05,-0.03,1,false,Nobody flees\n");
  CHECK_THAT(findings_of(reversed), Says("can go either way"));
  CHECK_THAT(findings_of(reversed), Says("The reverse: Nobody flees."));
}

TEST_CASE("a sweep of three keys has one across and the others down the side, and its steps") {
  const std::string cells =
      "a,b,c,rules,metric,estimate,low,high,joint_low,joint_high,trials\n"
      "1,x,p,revised,lost,0.1,0.09,0.11,0.08,0.12,9\n1,y,p,revised,lost,0.2,0.19,0.21,0.18,0.22,9\n"
      "1,z,q,revised,lost,0.3,0.29,0.31,0.28,0.32,9\n";
  const Results results =
      with("sweep_summary",
           "rules,measure,tier,levels,key,from,to,metric,estimate,low,high\n"
           "revised,level,,,b,x,y,lost,0.1,0.09,0.11\nrevised,difference,,,b,x,y,lost,0.05,0.04,0.06\n",
           with("sweep", cells, with("sweep_differences", cells)));
  const Grid cross = figure_of(results, "sweep-difference-lost").grid;
  CHECK(cross.header == std::vector<std::string>{"a", "c", "b x", "y", "z"});
  REQUIRE(cross.rows.size() == 2);
  CHECK(cross.rows[1][4].text == "+30.0 pt");
  const Grid steps = figure_of(results, "sweep-steps-lost").grid;
  CHECK(steps.rows.at(0)[0].text == "b x to y");
  CHECK(steps.rows.at(0).at(2).joined() == "+5.0 pt (+4.0 to +6.0)");
}

TEST_CASE("tune gives its answer and its check, or says that there is none") {
  const auto told = [](const std::string& row) {
    return findings_of(
        with("tune",
             "setting,metric,target,estimate,low,high,found,check,check_low,check_high,measure,confirmed\n" +
                 row));
  };
  CHECK_THAT(told("cost,downtime_days,7,4.2,3.9,4.5,true,7.1,6.8,7.4,level,true"),
             Says("at cost = 4.2 (3.9–4.5), revised reaches 7 days"));
  CHECK_THAT(told("cost,downtime_days,7,4.2,3.9,4.5,true,7.1,6.8,7.4,level,true"),
             Says("agrees with the target"));
  CHECK_THAT(told("cost,downtime_days,7,4.2,3.9,4.5,true,8.1,7.8,8.4,level,false"),
             Says("no value was confirmed at which revised reaches 7 days: the nearest, cost = 4.2 "
                  "(3.9–4.5), misses the target"));
  CHECK_THAT(told("scale,death_rate,0,,,,false,,,,difference,false"),
             Says("no value of scale was found in the range at which revised matches standard"));
}

TEST_CASE("a replay with no days or fights is told whole, and marks where the rule sets part") {
  const Results results = with("replay",
                               "trial,rules,line,text,parted\n"
                               "5,standard,1,Dawn,false\n5,standard,2,Ann "
                               "rests,true\n5,revised,1,Dawn,false\n5,revised,2,Ann dies,true\n");
  CHECK_THAT(terminal_report(results),
             Says("Trial 5 under standard ==\nDawn\n>>> First difference: Ann rests\n\n"
                  "== Trial 5 under revised"));
  CHECK_THAT(html_report(results), Says("<mark>Ann dies</mark>"));
  CHECK_THAT(markdown_report(results), Says("\n- **Ann dies** (first difference)\n"));
}

TEST_CASE("a user's text stays text") {
  const std::string name = "</script><b>|*{{title}}{0}\x1b[2J";
  Results results = no_tables(R"("</script><b>|*{{title}}{0}\u001b[2J")");
  Table& summary = results.tables["summary"] = Table{"rules", "metric", "estimate", "low", "high"};
  for (const char* metric : {"death_rate", "lost"}) summary.add({name, metric, 0.5, 0.4, 0.6});
  Table& replay = results.tables["replay"] = Table{"trial", "rules", "line", "text", "parted"};
  replay.add({1, name, 1, name, true});

  const std::string html = html_report(results);
  CHECK(html.find("</script><b>") == std::string::npos);
  CHECK(html.find("&lt;/script&gt;&lt;b&gt;|*{{title}}{0}") != std::string::npos);
  CHECK_THAT(markdown_report(results),
             Says(R"(| Measure | &lt;/script&gt;&lt;b&gt;\|\*{{title}}{0}\\x1b\[2J |)"));
  CHECK_THAT(terminal_report(results), !Says("\x1b"));
}

TEST_CASE("results read back from CSV give the same reports") {
  const Results results = ladder(3, 1.0 / 7, 1.0 / 300, 1.0 / 900);
  Results stored = results;
  for (auto& [name, table] : stored.tables) table = from_csv(to_csv(table));
  CHECK((html_report(stored) == html_report(results)));
}

TEST_CASE("results that the program did not write are refused with the cause") {
  CHECK_THROWS_WITH(html_report({.run_json = R"({"format": 2})"}), Says("format 2"));
  CHECK_THROWS_WITH(html_report({.run_json = R"({"format": 1})"}), Says("'title' not found"));
  CHECK_THROWS_AS(html_report(no_tables("")), BadResults);
  CHECK_THROWS_WITH(html_report(with("summary", "rules,metric\nstandard,death_rate\n")),
                    Says("no column \"estimate\""));
}
