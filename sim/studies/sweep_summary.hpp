// Means of a sweep's cells, and differences between those. Cells share their dice, so the interval of such a
// sum needs to know how their luck goes together: each cell keeps that of twenty batches of its trials.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sim/studies/sweep_tables.hpp"

namespace respite::studies {

/// The positions of the metrics that are summed up: the usual four, and `lead` unless it is a quantile.
std::vector<std::size_t> summed_metrics(std::span<const Metric> metrics, std::string_view lead);

/// Plays the trials, and gives the `CellFigures::Luck` of each plan. Nothing if the workers were stopped.
std::optional<std::vector<CellFigures::Luck>> play_in_batches(harness::Experiment& experiment,
                                                              std::span<const Metric> metrics,
                                                              std::span<const std::size_t> summed,
                                                              std::uint64_t trials, Workers& workers);

/// sweep_summary.csv, without the sums that need a cell that has not been played.
reports::Table summary_of(const CellGrid& grid, const std::vector<CellFigures>& cells,
                          const std::vector<scenario::Plan>& rule_sets, std::span<const Metric> metrics,
                          std::span<const std::size_t> summed, std::uint64_t trials);

}  // namespace respite::studies
