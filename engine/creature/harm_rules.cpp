#include "engine/creature/harm_rules.hpp"

#include <algorithm>

namespace respite {
namespace {

/// A bit for each counter.
using CounterMask = unsigned;

CounterMask read_by(const Amount& amount) {
  CounterMask counters = 0;
  for (const Amount::Step& step : amount.steps)
    if (step.operation == Operation::counter) counters |= 1U << step.index;
  return counters;
}

CounterMask read_by(const Consequence& branch) {
  CounterMask counters = read_by(branch.condition) | read_by(branch.test.amount) | read_by(branch.roll);
  if (branch.test.kind == TestKind::counter) counters |= 1U << branch.test.index;
  for (const Change& change : branch.effect.changes) counters |= read_by(change.amount);
  for (const Row& row : branch.table) counters |= read_by(row.weight);
  return counters;
}

/// A counter that is only counted is no reason to play differently.
CounterMask counters_that_matter(const HarmRules& rules) {
  CounterMask counters = read_by(rules.dying.dc);
  for (std::size_t i = 0; i < rules.counters.size(); ++i)
    counters |= rules.counters[i].burdens.empty() ? 0 : 1U << i;
  for (const Trigger& trigger : rules.triggers.list) {
    counters |= trigger.among[Cue::counter_rise];
    for_each_branch(trigger.consequence, [&](const Consequence& branch) { counters |= read_by(branch); });
  }
  return counters;
}

bool is_costly(const Effect& effect, CounterMask counters) {
  constexpr EnumSet<Verb> kLosses{Verb::scar,      Verb::drain_maximum,    Verb::exhaustion,   Verb::failures,
                                  Verb::lose_dice, Verb::lose_slot_levels, Verb::lose_features};
  const auto costs = [&](const Change& change) {
    return change.verb <= Verb::remove ? (counters >> change.counter & 1U) != 0 : kLosses.has(change.verb);
  };
  return std::ranges::any_of(effect.changes, costs) || effect.ailment || !effect.ability_drain.empty() ||
         !effect.conditions.empty() || !effect.withholds.empty() || effect.knacks.has(Knack::kills);
}

}  // namespace

int ExhaustionRules::speed_at(int level, int speed) const {
  const auto reached = [level](int from) { return from > 0 && level >= from; };
  if (reached(stops_movement)) return 0;
  return std::max(speed - level * feet_per_level, 0) / (reached(halves_speed) ? 2 : 1);
}

void weigh(HarmRules& rules, std::span<const Amount* const> others) {
  CounterMask counters = counters_that_matter(rules);
  for (const Amount* const amount : others) counters |= read_by(*amount);
  rules.costly = rules.dying.failures_last ? Cue::death_save_failure : Cues{};
  for (const Trigger& trigger : rules.triggers.list) {
    for_each_branch(trigger.consequence, [&](const Consequence& branch) {
      if (is_costly(branch.effect, counters)) rules.costly |= trigger.cues;
    });
  }
}

}  // namespace respite
