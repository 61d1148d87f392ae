#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "sim/studies/journal.hpp"
#include "sim/studies/sweep_tables.hpp"

namespace respite::studies {

inline constexpr std::uint64_t kDefaultCellTrials = 1000;
inline constexpr std::size_t kMaxDetailedCells = 500;

struct SweepExtras {
  /// It is summed up, besides the usual ones.
  std::string metric{kDefaultMetric};
  /// Each cell's tables by character and by fight are wanted. No journal holds those.
  bool details = false;
};

/// The ordinary run in every cell of a grid, each on the same trials. Only the cells in progress are held as
/// plans, so a cell is compiled once to be checked and again to be played.
class Sweep {
 public:
  /// Checks every cell, and throws `input::BadInput` for the first that makes no sense. Takes up the cells
  /// that the same sweep has already finished in `journals`, which may be null.
  Sweep(const Subject& subject, std::vector<Axis> axes, std::uint64_t trials, JournalStore* journals,
        Workers& workers, const SweepExtras& extras = {});

  /// Plays the remaining cells, once. If the workers are stopped, the findings hold the finished ones.
  Findings play(Workers& workers);

  /// With the counters of every cell.
  [[nodiscard]] const std::vector<Metric>& metrics() const { return metrics_; }
  [[nodiscard]] std::size_t cells() const { return grid_.cells(); }
  [[nodiscard]] std::size_t finished_cells() const { return finished_; }

 private:
  using Cells = std::vector<std::size_t>;

  using SharedCompiler = std::shared_ptr<const scenario::Compiler>;

  /// A compiler keeps all that it has made, so each serves only so many `cells` before the next takes over.
  SharedCompiler compiler_for(std::size_t cells);
  [[nodiscard]] Subject subject_in(std::size_t cell, const scenario::Compiler& compiler) const;
  void check(Workers& workers);
  /// `previous` is the cell before, if it is at hand.
  void compare_with_neighbour(std::size_t cell, const Subject& own, const std::optional<Subject>& previous,
                              const scenario::Compiler& compiler);
  [[nodiscard]] std::size_t first_alike(std::size_t cell, std::size_t rule_set) const;
  [[nodiscard]] std::vector<Cells> groups_alike_in(std::size_t rule_set) const;
  void play_groups(std::vector<Cells> groups, Workers& workers);
  void play_group(const Cells& group, Workers& workers);
  void add_details(Findings& findings);

  const Subject& subject_;
  CellGrid grid_;
  std::uint64_t trials_;
  Journal journal_;
  /// By rule set, axis and position: the first of the neighbouring values under which the rule set plays
  /// alike.
  std::vector<std::vector<Cells>> alike_;
  std::vector<CellFigures> figures_;  ///< By cell.
  std::atomic<std::size_t> finished_ = 0;
  std::vector<std::string> warnings_;
  scenario::Parts parts_;
  harness::Counters counters_;
  std::vector<Metric> metrics_;
  std::vector<std::size_t> summed_;
  /// By cell, if details are wanted.
  std::vector<Findings> details_;

  std::mutex lending_;
  SharedCompiler compiler_;
  std::size_t cells_compiled_ = 0;
};

}  // namespace respite::studies
