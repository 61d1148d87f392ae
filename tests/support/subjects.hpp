// The known cases as subjects, and figures out of result tables.
#pragma once

#include <string>
#include <vector>

#include "sim/harness/findings.hpp"
#include "sim/stats/interval.hpp"

namespace respite::testing {

/// In `knockdown`, one character falls with a maximum of 18 left under `revised`, and nobody helps.
inline constexpr double kStandardDeath = 0.404875;
inline constexpr double kRevisedDeath = 0.5825;

/// A file of tests/cases, changed as by `--set`.
inline harness::Subject known_case(const std::string& name, const std::vector<std::string>& edits = {},
                                   const std::vector<std::string>& rules = {},
                                   std::uint64_t seed = harness::kDefaultSeed) {
  static const scenario::Compiler kCompiler;
  const std::string path = "tests/cases/" + name + ".toml";
  scenario::Documents documents = scenario::load(std::string_view(path), rules);
  for (const std::string& edit : edits) scenario::apply(documents, input::parse_edit(edit));
  return {kCompiler, std::move(documents), seed};
}

inline stats::Estimate estimate_in(const harness::Findings& findings, const std::string& table,
                                   const std::vector<reports::Match>& matches) {
  const reports::Row row = findings.tables.at(table).find(matches).value();
  return {row.number("estimate"), row.number("low"), row.number("high")};
}

inline double sum_in(const harness::Findings& findings, const std::string& table,
                     const std::vector<reports::Match>& matches) {
  double sum = 0;
  for (const reports::Row& row : findings.tables.at(table).rows(matches)) sum += row.number("estimate");
  return sum;
}

/// Allows twice the interval, so that a right answer passes on any seed.
inline bool agrees(const stats::Estimate& estimate, double truth) {
  return 2 * estimate.low - estimate.value <= truth && truth <= 2 * estimate.high - estimate.value;
}

}  // namespace respite::testing
