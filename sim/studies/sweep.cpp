#include "sim/studies/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <set>

#include "sim/harness/version.hpp"
#include "sim/input/formats.hpp"

namespace respite::studies {
namespace {

// Shared plans are recorded only while that takes little memory, which must not grow with the trials.
constexpr std::uint64_t kMostRecordedBytes = std::uint64_t{48} << 20;

input::Node describe(const Grid& grid) {
  input::Node axes = input::Node::list();
  for (const Axis& axis : grid.axes()) {
    axes.push_back(input::Node::table({{"key", axis.key}, {"values", input::Node::list(axis.values)}}));
  }
  return axes;
}

std::string identity_of(const Subject& subject, const Grid& grid, std::uint64_t trials) {
  return input::to_json(input::Node::list(
      {harness::version(), subject.seed(), trials, describe(grid), scenario::to_node(subject.documents())}));
}

}  // namespace

Sweep::Sweep(const Subject& subject, std::vector<Axis> axes, std::uint64_t trials,
             const std::filesystem::path& folder, Workers& workers)
    : subject_(subject),
      grid_(std::move(axes)),
      trials_(trials),
      journal_(folder, identity_of(subject, grid_, trials), CellFigures::width(subject.plans().size())),
      plans_(grid_.cells()),
      figures_(grid_.cells()) {
  compile(workers);
  for (auto& [cell, figures] : journal_.read()) {
    if (cell < figures_.size()) figures_[cell] = CellFigures(std::move(figures));
  }
}

void Sweep::compile(Workers& workers) {
  std::vector<std::exception_ptr> refusals(cells());
  std::vector<std::vector<input::Problem>> warnings(cells());
  std::atomic<std::size_t> first_refused = cells();
  workers.for_each(cells(), [&](std::size_t cell) {
    if (cell > first_refused) return;
    try {
      const Subject edited = subject_.edited(grid_.edits(cell));
      plans_[cell] = edited.plans();
      warnings[cell] = edited.compiled().warnings;
    } catch (const input::BadInput&) {
      refusals[cell] = std::current_exception();
      first_refused = cell;
    }
  });
  for (const std::exception_ptr& refusal : refusals) {
    if (refusal) std::rethrow_exception(refusal);
  }

  std::set<std::string> told;
  for (const input::Problem& warning : subject_.compiled().warnings) told.insert(to_string(warning));
  for (const std::vector<input::Problem>& of_cell : warnings) {
    for (const input::Problem& warning : of_cell) {
      if (told.insert(to_string(warning)).second) warnings_.push_back("in some cells: " + to_string(warning));
    }
  }
}

Findings Sweep::play(Workers& workers) {
  if (!workers.stopped()) {
    std::vector<Cells> groups = groups_alike_in(0);
    for (std::size_t rule_set = 1; rule_set < subject_.plans().size(); ++rule_set) {
      if (std::vector<Cells> other = groups_alike_in(rule_set); other.size() < groups.size())
        groups.swap(other);
    }
    workers.progress().expect((cells() - finished_cells()) * trials_);
    workers.for_each(groups.size(), [&](std::size_t group) { play_group(groups[group], workers); });
  }
  Findings findings = sweep_tables(grid_, figures_, subject_.plans(), trials_);
  findings.interrupted = finished_cells() < cells();
  findings.notes.set("vary", describe(grid_));
  findings.warnings = warnings_;
  return findings;
}

// The unfinished cells. A rule set that ignores a value plays alike in cells that are neighbours on its axis.
std::vector<Sweep::Cells> Sweep::groups_alike_in(std::size_t rule_set) const {
  std::vector<Cells> groups;
  std::vector<std::size_t> group_of(cells());
  for (std::size_t cell = 0; cell < cells(); ++cell) {
    group_of[cell] = groups.size();
    for (std::size_t axis = 0; axis < grid_.axes().size(); ++axis) {
      if (grid_.position(cell, axis) == 0) continue;
      const std::size_t neighbour = cell - grid_.stride(axis);
      if (plays_alike(plans_[cell][rule_set], plans_[neighbour][rule_set]))
        group_of[cell] = group_of[neighbour];
    }
    if (group_of[cell] == groups.size()) groups.emplace_back();
    if (!figures_[cell].played()) groups[group_of[cell]].push_back(cell);
  }
  std::erase_if(groups, [](const Cells& group) { return group.empty(); });
  return groups;
}

void Sweep::play_group(const Cells& group, Workers& workers) {
  std::vector<harness::Recording> recordings;
  const std::uint64_t room = kMostRecordedBytes / (workers.threads() * trials_ * sizeof(harness::Score));
  for (std::size_t rules = 0; rules < subject_.plans().size() && recordings.size() < room; ++rules) {
    const scenario::Plan& plan = plans_[group.front()][rules];
    const auto shares_it = [&](std::size_t cell) { return plays_alike(plans_[cell][rules], plan); };
    if (group.size() > 1 && std::ranges::all_of(group, shares_it)) {
      recordings.push_back(harness::record(plan, subject_.seed(), trials_, workers));
    }
  }
  workers.for_each(group.size(), [&](std::size_t member) {
    const std::size_t cell = group[member];
    harness::Design design = harness::against_baseline(plans_[cell], subject_.seed());
    design.recordings = recordings;
    harness::Experiment experiment(std::move(design));
    if (!experiment.play(trials_, workers)) return;
    figures_[cell] = CellFigures(experiment, cells());
    journal_.add(cell, figures_[cell].flat());
  });
}

void Sweep::forget() const { std::filesystem::remove(journal_.path()); }

std::size_t Sweep::finished_cells() const { return std::ranges::count_if(figures_, &CellFigures::played); }

}  // namespace respite::studies
