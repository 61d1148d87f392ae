// Small made-up results, whose right reading can be seen at a glance.
#pragma once

#include <string>
#include <vector>

#include "reports/csv.hpp"
#include "reports/results.hpp"

namespace respite::testing {

/// `rules` and `more` are JSON: the items of a list, and further keys after a comma.
inline reports::Results no_tables(const std::string& rules = R"("standard", "revised")",
                                  const std::string& more = "") {
  return {.run_json =
              R"({"format": 1, "version": "0.0.1", "command": "respite run", "seed": 7, "trials": 12000,
    "title": "A week", "rules": [)" +
              rules + R"(],
    "metrics": [
      {"name": "death_rate", "label": "Dead", "unit": "share", "meaning": "Share of characters dead"},
      {"name": "lost", "label": "Lost", "unit": "share", "meaning": "Dead or maimed"},
      {"name": "downtime_days", "label": "Downtime", "unit": "days", "meaning": "Days to be whole"}],
    "assumptions": [{"name": "defeat", "value": "killed"}],
    "worth_reading": [{"kind": "worst", "trial": 812}])" +
              more + "}"};
}

/// Revised kills 1 point more than standard, and loses no clear number more.
inline reports::Results two_rule_sets() {
  reports::Results results = no_tables();
  results.tables["summary"] = reports::from_csv(
      "rules,metric,estimate,low,high\n"
      "standard,death_rate,0.02,0.018,0.022\nstandard,lost,0.04,0.037,0.043\n"
      "revised,death_rate,0.03,0.028,0.032\nrevised,lost,0.041,0.038,0.044\n");
  results.tables["differences"] = reports::from_csv(
      "rules,metric,estimate,low,high\nrevised,death_rate,0.01,0.008,0.012\nrevised,lost,0.001,-0.002,0."
      "004\n");
  return results;
}

}  // namespace respite::testing
