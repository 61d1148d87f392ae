#include "sim/studies/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <numeric>
#include <ranges>
#include <set>
#include <utility>

#include "sim/harness/parcel.hpp"
#include "sim/harness/tables.hpp"
#include "sim/harness/version.hpp"
#include "sim/input/formats.hpp"
#include "sim/scenario/sharing.hpp"
#include "sim/studies/cancelling.hpp"
#include "sim/studies/sweep_summary.hpp"
#include "sim/studies/varied_files.hpp"

namespace respite::studies {
namespace {

// Shared plans are recorded only while that takes little memory, which must not grow with the trials.
constexpr std::uint64_t kMostRecordedBytes = std::uint64_t{48} << 20;
// The tables and the page have rows for each cell under each rule set.
constexpr std::size_t kMaxCellsInAll = 20'000;
constexpr std::size_t kCellsCheckedTogether = 16;
constexpr std::size_t kCellsPerCompiler = 128;

std::string identity_of(const Subject& subject, const CellGrid& grid, std::uint64_t trials,
                        std::string_view metric) {
  return input::to_json(
      input::Node::list({harness::version(), harness::signature(), subject.seed(), trials, metric,
                         to_node(grid.axes()), scenario::to_node(subject.documents())}));
}

/// Once each, those of the cells' warnings that the subject does not give by itself.
std::vector<std::string> not_yet_told(const std::vector<std::vector<std::string>>& warnings,
                                      const Subject& subject) {
  std::set<std::string> told;
  for (const input::Problem& warning : subject.compiled().warnings) told.insert(warning.cause);
  std::vector<std::string> fresh;
  for (const std::string& warning : warnings | std::views::join) {
    if (told.insert(warning).second) fresh.push_back("in some cells: " + warning);
  }
  return fresh;
}

Findings details_of(const harness::Experiment& experiment) {
  const harness::ComparedPlans plans{experiment, experiment.plans().size()};
  Findings details;
  details.tables["sweep_by_character"] = by_character_table(plans);
  details.tables["sweep_by_fight"] = by_fight_table(plans);
  if (const auto& timeline = experiment.details(0).timeline; timeline.fights.size() < timeline.nights.size())
    details.warnings.emplace_back("in some cells: sweep_by_fight.csv has no room for the last days");
  return details;
}

}  // namespace

Sweep::Sweep(const Subject& subject, std::vector<Axis> axes, std::uint64_t trials, JournalStore* journals,
             Workers& workers, const SweepExtras& extras)
    : subject_(subject),
      grid_(std::move(axes)),
      trials_(trials),
      journal_(extras.details ? nullptr : journals, identity_of(subject, grid_, trials, extras.metric)),
      figures_(grid_.cells()) {
  if (cells() * subject.plans().size() > kMaxCellsInAll) {
    throw input::BadInput(fmt::format("{} cells under {} rule sets are more than the limit of {} in all",
                                      cells(), subject.plans().size(), kMaxCellsInAll));
  }
  if (extras.details && cells() * subject.plans().size() > kMaxDetailedCells) {
    throw input::BadInput(input::Place("--details"),
                          fmt::format("{} cells under {} rule sets are more than the limit of {} in all",
                                      cells(), subject.plans().size(), kMaxDetailedCells));
  }
  if (extras.details) details_.resize(cells());
  refuse_cancelled_axes(subject.documents(), grid_);
  check(workers);
  summed_ = summed_metrics(metrics_, extras.metric);
  for (auto& [cell, figures] : journal_.read(CellFigures::width(subject.plans().size(), metrics_.size()))) {
    if (cell >= cells()) continue;
    figures_[cell] = CellFigures(std::move(figures), metrics_.size());
    ++finished_;
  }
}

Sweep::SharedCompiler Sweep::compiler_for(std::size_t cells) {
  const std::lock_guard lock(lending_);
  if (!compiler_ || cells_compiled_ >= kCellsPerCompiler) {
    compiler_ = std::make_shared<scenario::Compiler>();
    cells_compiled_ = 0;
  }
  cells_compiled_ += cells;
  return compiler_;
}

Subject Sweep::subject_in(std::size_t cell, const scenario::Compiler& compiler) const {
  scenario::Documents documents = edited(subject_.documents(), grid_.edits(cell));
  // A cell's own warnings go into the record as they are.
  std::ranges::for_each(documents.unread | std::views::drop(subject_.documents().unread.size()),
                        scenario::conceal);
  return {compiler, std::move(documents), subject_.seed()};
}

void Sweep::check(Workers& workers) {
  std::vector<Cells> positions;
  for (const Axis& axis : grid_.axes()) {
    Cells& along = positions.emplace_back(axis.values.size());
    std::iota(along.begin(), along.end(), 0);
  }
  alike_.assign(subject_.plans().size(), positions);

  const std::size_t stretches = (cells() + kCellsCheckedTogether - 1) / kCellsCheckedTogether;
  std::vector<std::exception_ptr> refusals(stretches);
  std::vector<std::vector<std::string>> warnings(stretches);
  std::vector<scenario::Parts> parts(stretches);
  std::vector<harness::Counters> counters(stretches);
  std::atomic<std::size_t> first_refused = stretches;
  workers.for_each(stretches, [&](std::size_t stretch) {
    if (stretch > first_refused) return;
    try {
      const SharedCompiler compiler = compiler_for(kCellsCheckedTogether);
      std::optional<Subject> previous;
      const std::size_t first = stretch * kCellsCheckedTogether;
      for (std::size_t cell = first; cell < std::min(first + kCellsCheckedTogether, cells()); ++cell) {
        if (workers.stopped()) return;
        Subject own = subject_in(cell, *compiler);
        compare_with_neighbour(cell, own, previous, *compiler);
        for (const input::Problem& warning : own.compiled().warnings) {
          if (std::ranges::count(warnings[stretch], warning.cause) == 0)
            warnings[stretch].push_back(warning.cause);
        }
        parts[stretch].add(own.compiled().parts);
        harness::add_counters(counters[stretch], harness::counters_of(own.plans()));
        previous = std::move(own);
      }
    } catch (const input::BadInput&) {
      refusals[stretch] = std::current_exception();
      first_refused = stretch;
    }
  });
  for (const std::exception_ptr& refusal : refusals) {
    if (refusal) std::rethrow_exception(refusal);
  }

  for (const scenario::Parts& of_stretch : parts) parts_.add(of_stretch);
  counters_ = harness::counters_of(subject_.plans());
  for (const harness::Counters& of_stretch : counters) harness::add_counters(counters_, of_stretch);
  metrics_ = harness::metrics_with(counters_);
  warnings_ = not_yet_told(warnings, subject_);
  // Each position points to itself or to the one before; now to the first of its run.
  for (Cells& along : alike_ | std::views::join) {
    for (std::size_t& first : along) first = along[first];
  }
}

// What a rule set ignores is judged along the edges of the grid that meet at its first cell. Should that not
// hold elsewhere, only time is lost: an experiment takes no recording of a plan unlike its own.
void Sweep::compare_with_neighbour(std::size_t cell, const Subject& own,
                                   const std::optional<Subject>& previous,
                                   const scenario::Compiler& compiler) {
  for (std::size_t axis = 0; axis < grid_.axes().size(); ++axis) {
    const std::size_t position = grid_.position(cell, axis);
    const std::size_t stride = grid_.stride(axis);
    if (position == 0 || cell != position * stride) continue;
    const std::vector<scenario::Plan> neighbours =
        previous && stride == 1 ? previous->plans() : subject_in(cell - stride, compiler).plans();
    for (std::size_t rules = 0; rules < alike_.size(); ++rules) {
      if (plays_alike(own.plans()[rules], neighbours[rules])) alike_[rules][axis][position] = position - 1;
    }
  }
}

std::size_t Sweep::first_alike(std::size_t cell, std::size_t rule_set) const {
  std::size_t first = 0;
  for (std::size_t axis = 0; axis < grid_.axes().size(); ++axis) {
    first += alike_[rule_set][axis][grid_.position(cell, axis)] * grid_.stride(axis);
  }
  return first;
}

Findings Sweep::play(Workers& workers) {
  if (!workers.stopped()) {
    std::vector<Cells> groups = groups_alike_in(0);
    for (std::size_t rule_set = 1; rule_set < subject_.plans().size(); ++rule_set) {
      if (std::vector<Cells> other = groups_alike_in(rule_set); other.size() < groups.size())
        groups.swap(other);
    }
    workers.progress().expect((cells() - finished_cells()) * trials_);
    play_groups(std::move(groups), workers);
  }
  reports::Table summary = summary_of(grid_, figures_, subject_.plans(), metrics_, summed_, trials_);
  Findings findings = sweep_tables(grid_, std::move(figures_), subject_.plans(), metrics_, trials_, workers);
  if (!findings.tables.empty()) findings.tables["sweep_summary"] = std::move(summary);
  findings.interrupted = finished_cells() < cells();
  const input::Node vary = to_node(shareable(grid_.axes(), subject_.documents(), parts_));
  findings.notes.set("vary", vary);
  findings.warnings = warnings_;
  add_details(findings);
  findings.counters = counters_;
  findings.parts = parts_;
  findings.parts.varied = scenario::words_in(vary);
  return findings;
}

void Sweep::add_details(Findings& findings) {
  for (std::size_t cell = 0; cell < details_.size(); ++cell) {
    const Findings own = std::exchange(details_[cell], {});
    for (const auto& [name, table] : own.tables) {
      std::vector<std::string> columns;
      for (const Axis& axis : grid_.axes()) columns.push_back(axis.key);
      columns.insert(columns.end(), table.columns().begin(), table.columns().end());
      findings.tables.try_emplace(name, columns).first->second.append(table, grid_.labels(cell));
    }
    for (const std::string& warning : own.warnings) {
      if (std::ranges::count(findings.warnings, warning) == 0) findings.warnings.push_back(warning);
    }
  }
}

// The unfinished cells.
std::vector<Sweep::Cells> Sweep::groups_alike_in(std::size_t rule_set) const {
  std::vector<Cells> groups(cells());
  for (std::size_t cell = 0; cell < cells(); ++cell) {
    if (!figures_[cell].played()) groups[first_alike(cell, rule_set)].push_back(cell);
  }
  std::erase_if(groups, [](const Cells& group) { return group.empty(); });
  return groups;
}

void Sweep::play_groups(std::vector<Cells> groups, Workers& workers) {
  const auto play_one = [&](std::size_t group) { play_group(groups[group], workers); };
  // Tables do not travel, so a crew shares the trials of each cell instead.
  if (!details_.empty()) return workers.for_each(groups.size(), play_one);
  // Threads help with each other's groups, but a crew cannot.
  if (groups.size() < workers.sharers()) {
    for (const Cells& group : std::exchange(groups, {})) {
      for (const std::size_t cell : group) groups.push_back({cell});
    }
  }
  workers.share(groups.size(), play_one, [&](std::size_t group, harness::Parcel& parcel) {
    for (const std::size_t cell : groups[group]) {
      std::vector<double> flat = figures_[cell].flat();
      parcel(flat);
      if (!parcel.reading()) continue;
      figures_[cell] = CellFigures(std::move(flat), metrics_.size());
      ++finished_;
    }
  });
}

void Sweep::play_group(const Cells& group, Workers& workers) {
  // Only plans from one compiler can be seen to be alike.
  const SharedCompiler compiler = compiler_for(group.size());
  std::vector<harness::Recording> recordings;
  const std::size_t bytes = sizeof(harness::Score) + (counters_.empty() ? 0 : sizeof(harness::CounterSums));
  const std::uint64_t room =
      !details_.empty() ? 0 : kMostRecordedBytes / (workers.threads() * trials_ * bytes);
  for (std::size_t rules = 0; rules < subject_.plans().size() && recordings.size() < room; ++rules) {
    const std::size_t first = first_alike(group.front(), rules);
    const auto shares_it = [&](std::size_t cell) { return first_alike(cell, rules) == first; };
    if (group.size() > 1 && std::ranges::all_of(group, shares_it)) {
      recordings.push_back(harness::make_recording(subject_in(group.front(), *compiler).plans()[rules],
                                                   subject_.seed(), trials_, workers));
    }
  }
  workers.for_each(group.size(), [&](std::size_t member) {
    const std::size_t cell = group[member];
    harness::Design design = harness::against_baseline(subject_in(cell, *compiler).plans(), subject_.seed());
    design.recordings = recordings;
    design.detailed = details_.empty() ? 0 : design.plans.size();
    harness::Experiment experiment(std::move(design));
    const auto luck = play_in_batches(experiment, metrics_, summed_, trials_, workers);
    if (!luck) return;
    figures_[cell] = CellFigures(experiment, metrics_, cells(), *luck);
    if (!details_.empty()) details_[cell] = details_of(experiment);
    journal_.add(cell, figures_[cell].flat());
    ++finished_;
  });
}

}  // namespace respite::studies
