// Results drawn at random for RapidCheck. They agree with themselves, as the program's do, and no more.
#pragma once

#include <fmt/core.h>
#include <rapidcheck.h>

#include <string>
#include <vector>

#include "reports/content/estimate.hpp"
#include "tests/reports/sample_results.hpp"

namespace respite::testing {

inline int from_to(int least, int most) { return *rc::gen::resize(100, rc::gen::inRange(least, most + 1)); }

/// Often so near to its margin, or so small, that rounding matters.
inline reports::Estimate any_difference() {
  const double step = *rc::gen::element(0.01, 0.0013, 0.0001);
  const double value = step * from_to(-9, 9);
  const double margin = step * from_to(1, 8) * 0.93;
  return {value, value - margin, value + margin};
}

class MadeUp {
 public:
  using Cells = std::vector<reports::Cell>;

  /// Rule sets "r0", the baseline, "r1" and so on; and three clauses, "c0" to "c2".
  explicit MadeUp(int rule_sets) : rule_sets_(rule_sets) {
    std::string names = R"("r0")";
    for (int i = 1; i < rule_sets; ++i) names += fmt::format(R"(, "r{}")", i);
    std::string changes;
    for (int i = 0; i < 3; ++i) {
      changes += fmt::format(
          R"({0}{{"rules": "r1", "clause": "c{1}", "group": "dying", "text": "Rule {1}.", "was": ""}})",
          i > 0 ? "," : "", i);
    }
    results = no_tables(names, R"(, "changes": [)" + changes + "]");
  }

  void add_run() {
    for (const char* metric : kMetrics) compare("summary", "differences", {}, {}, metric);
  }

  void add_sweep() {
    const std::vector<const char*> qualities =
        *rc::gen::arbitrary<bool>() ? std::vector{"as written", "poor"} : std::vector{"squalid", "poor"};
    const int step = from_to(3, 9);
    for (int level = 1; level <= 20; level += step) {
      for (const char* quality : qualities) {
        for (const char* metric : kMetrics)
          compare("sweep", "sweep_differences", {"level", "quality"}, {level, quality}, metric);
      }
    }
  }

  /// After `add_run`.
  void add_explain() {
    for (const char* metric : {"death_rate", "lost"}) {
      const reports::Estimate total =
          estimate_in(*results.table("differences").find({{"rules", "r1"}, {"metric", metric}}));
      const auto add = [&](const std::string& clause, const char* group, const reports::Estimate& share) {
        add_row("explain", {"clause", "group", "metric"}, {clause, group, metric}, share);
      };
      double rest = total.value;
      for (int i = 0; i < 3; ++i) {
        const reports::Estimate share = any_difference();
        const double value = i < 2 ? share.value : rest;
        add(fmt::format("c{}", i), "dying",
            {value, value + share.low - share.value, value + share.high - share.value});
        rest -= value;
      }
      add("dying", "", total);
      add("total", "", total);
    }
  }

  void add_sensitivity() {
    const int changes = from_to(1, 25);
    const double lean = 0.02 * from_to(-2, 2);
    for (int i = 0; i < changes; ++i) {
      const reports::Estimate then = any_difference();
      const reports::Estimate shift = any_difference();
      add_row("sensitivity",
              {"setting", "value", "kind", "label", "metric", "shift", "shift_low", "shift_high", "rank",
               "within_noise"},
              {fmt::format("tactics.some_key{}", i), "x", *rc::gen::element<std::string>("reading", "tactic"),
               *rc::gen::element<std::string>("", "In words"), "death_rate", shift.value, shift.low,
               shift.high, 1, shift.clear_sign() == 0},
              {then.value + lean, then.low + lean, then.high + lean});
    }
  }

  reports::Results results;

 private:
  static constexpr const char* kMetrics[] = {"deaths_per_100_fights", "death_rate", "lost", "progress"};

  void add_row(const std::string& table, std::vector<std::string> columns, Cells cells,
               const reports::Estimate& estimate) {
    columns.insert(columns.end(), {"estimate", "low", "high", "joint_low", "joint_high", "trials"});
    cells.insert(cells.end(), {estimate.value, estimate.low, estimate.high, 2 * estimate.low - estimate.value,
                               2 * estimate.high - estimate.value, 12000});
    results.tables.try_emplace(table, columns).first->second.add(cells);
  }

  void compare(const std::string& levels, const std::string& differences, std::vector<std::string> columns,
               Cells cells, const char* metric) {
    columns.insert(columns.end(), {"rules", "metric"});
    cells.insert(cells.end(), {"", metric});
    const double baseline = from_to(2000, 7000) / 10000.0;
    for (int i = 0; i < rule_sets_; ++i) {
      cells[cells.size() - 2] = fmt::format("r{}", i);
      const reports::Estimate difference = i == 0 ? reports::Estimate{0, 0, 0} : any_difference();
      const double level = baseline + difference.value;
      const double margin = *rc::gen::element(0.1, 0.02, 0.001);
      add_row(levels, columns, cells, {level, level - margin, level + margin});
      if (i > 0) add_row(differences, columns, cells, difference);
    }
  }

  int rule_sets_;
};

}  // namespace respite::testing
