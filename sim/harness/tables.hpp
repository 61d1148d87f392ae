// Tallies as the tables of the results folder; docs/output.md lists their columns.
#pragma once

#include <optional>
#include <vector>

#include "reports/table.hpp"
#include "sim/harness/experiment.hpp"

namespace respite::harness {

/// One row's cells: `before`, then estimate, low and high, then `after`. No estimate leaves them empty.
std::vector<reports::Cell> row_of(std::vector<reports::Cell> before,
                                  const std::optional<stats::Estimate>& estimate,
                                  const std::vector<reports::Cell>& after = {});

/// A run of an experiment's plans that stand for the user's rule sets, the baseline first.
struct ComparedPlans {
  const Experiment& experiment;
  std::size_t count = 0;
  std::size_t first = 0;
};

reports::Table summary_table(const ComparedPlans& plans);
reports::Table differences_table(const ComparedPlans& plans);

// These need the plans' details: see `Design::detailed`.
reports::Table by_day_table(const ComparedPlans& plans);
reports::Table at_dusk_table(const ComparedPlans& plans);
/// It has only the days within `kMostFightsTallied`.
reports::Table by_fight_table(const ComparedPlans& plans);
reports::Table among_living_table(const ComparedPlans& plans);
reports::Table by_character_table(const ComparedPlans& plans);
/// The monsters met, by the deaths that each caused for each meeting.
reports::Table monsters_table(const ComparedPlans& plans);
reports::Table breakdown_table(const ComparedPlans& plans);

}  // namespace respite::harness
