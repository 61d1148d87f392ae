// The metrics that only the tables by fight and by character have, and the values that they are made from.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "sim/harness/metrics.hpp"

namespace respite::harness {

/// A metric of a row of values other than a score. The `mark` and `over` of the metric are not used.
struct Measure {
  Metric metric;
  std::size_t top = 0;
  std::optional<std::size_t> over;

  [[nodiscard]] bool applies_to(const scenario::Plan& plan, const scenario::Member& member) const {
    return metric.needs == Needs::spell_slots ? has_spell_slots(member) : metric.applies_to(plan);
  }
  /// For one character, whose row starts at `first_column` of a block.
  [[nodiscard]] stats::Term term(std::size_t first_column, double weight = 1) const;
};

// clang-format off
RESPITE_NAMED_ENUM(FightMark,
    hp_before, max_hp_before, hit_dice_before, slots_before,  // each four in the order of kReserves
    hp_after, max_hp_after, hit_dice_after, slots_after,
    damage_taken, drops, deaths, rounds,
    won, fled, defeated, stalemate, failed)                   // in the order of FightResult

RESPITE_NAMED_ENUM(ServiceMark,
    damage_dealt, damage_taken, healing_given, fights, fights_with_nothing_left, fights_without_dice, alive, scars)
// clang-format on

/// The share of the trials that reach a fight.
const Metric& reached_metric();
/// Means over those trials, by `FightMark`.
std::span<const Measure> fight_measures();

/// A founder's `kMemberMarks`, and then each `ServiceMark`.
using CharacterRow = std::array<stats::Value, kMemberMarks.size() + count_of<ServiceMark>>;

/// `scorer` has just scored the outcome.
CharacterRow character_row(const expedition::Outcome& outcome, const Scorer& scorer, std::size_t member);
std::span<const Measure> character_measures();

/// Adds those of all these metrics whose names are new.
void add_measures(std::vector<Metric>& metrics);

}  // namespace respite::harness
