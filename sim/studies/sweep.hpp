#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/studies/journal.hpp"
#include "sim/studies/sweep_tables.hpp"

namespace respite::studies {

inline constexpr std::uint64_t kDefaultCellTrials = 1000;

/// The ordinary run in every cell of a grid, each on the same trials.
class Sweep {
 public:
  /// Checks every cell, and throws `input::BadInput` for the first that makes no sense. Takes up the cells
  /// that the same sweep has already finished in `folder`.
  Sweep(const Subject& subject, std::vector<Axis> axes, std::uint64_t trials, const std::filesystem::path& folder,
        Workers& workers);

  /// Plays the remaining cells. If the workers are stopped, the findings hold the finished ones.
  Findings play(Workers& workers);

  /// Removes the record of finished cells, once the results are safe.
  void forget() const;

  [[nodiscard]] std::size_t cells() const { return grid_.cells(); }
  [[nodiscard]] std::size_t finished_cells() const;

 private:
  using Cells = std::vector<std::size_t>;

  void compile(Workers& workers);
  [[nodiscard]] std::vector<Cells> groups_alike_in(std::size_t rule_set) const;
  void play_group(const Cells& group, Workers& workers);

  const Subject& subject_;
  Grid grid_;
  std::uint64_t trials_;
  Journal journal_;
  std::vector<std::vector<scenario::Plan>> plans_;  ///< By cell.
  std::vector<CellFigures> figures_;                ///< By cell.
  std::vector<std::string> warnings_;
};

}  // namespace respite::studies
