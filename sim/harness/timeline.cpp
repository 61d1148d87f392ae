#include "sim/harness/timeline.hpp"

#include <algorithm>
#include <utility>

#include "sim/scenario/itinerary.hpp"

namespace respite::harness {
namespace {

using expedition::MemberState;
using expedition::Totals;

/// Wanderers are allowed one fight in each pause and one in the night.
std::size_t fights_in_a_day(const scenario::Stage& stage) {
  const int own = stage.planned ? std::min<int>((kMinutesPerDay - stage.night) / stage.planned->pace,
                                                stage.planned->fights.highest())
                                : stage.count(scenario::StepKind::fight);
  const int pauses = stage.planned ? own : stage.count(scenario::StepKind::rest);
  return own + (stage.interruption > 0 ? pauses : 0) + (stage.ambush > 0 ? 1 : 0);
}

void add_living(LivingTally& living, std::span<const Scorer::Member> members) {
  constexpr stats::Value kPercent = stats::kWhole / 100;
  for (const Scorer::Member& member : members) {
    const stats::Value alive = 1 - member[Mark::dead];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kReserves.size(); ++i) {
      if (kReserves[i] == Mark::slots && !member.has_slots) continue;
      living.percents[i].add((member[kReserves[i]] + kPercent / 2) / kPercent, alive);
    }
  }
}

void add_reserves(FightTally& fight, FightMark first, const Reserves& reserves) {
  for (std::size_t i = 0; i < kReserves.size(); ++i) fight.marks.values[index_of(first) + i].add(reserves[i]);
}

}  // namespace

Stretch first_days(const scenario::Plan& plan, std::size_t most) {
  Stretch stretch;
  for (const scenario::Stage& stage : plan.itinerary->stages) {
    const std::size_t each = fights_in_a_day(stage);
    for (int day = 0; day < stage.days; ++day) {
      if (stretch.fights + each > most) return stretch;
      stretch = {stretch.days + 1, stretch.fights + each};
    }
  }
  return stretch;
}

void DayTally::merge(const DayTally& other) {
  merge_each(marks, other.marks);
  merge_each(counters, other.counters);
  drops.merge(other.drops);
  deaths.merge(other.deaths);
  rounds_per_fight.merge(other.rounds_per_fight);
}

void FightTally::merge(const FightTally& other) {
  trials += other.trials;
  merge_each(marks.values, other.marks.values);
}

void DayOfFights::merge(const DayOfFights& other) {
  merge_each(own, other.own);
  merge_each(wanderers, other.wanderers);
}

void LivingTally::merge(const LivingTally& other) { merge_each(percents, other.percents); }

Timeline::Timeline(const scenario::Plan& plan, std::size_t days_of_fights)
    : dusks(plan.days),
      nights(plan.days),
      living(plan.days),
      fights(days_of_fights),
      scorer_(plan),
      counters_(plan.counters.size()) {}

void Timeline::see_fight(const expedition::Bout& bout) {
  const auto [day, wanderers, number] = bout.place;
  if (day >= std::ssize(fights)) return;
  std::vector<FightTally>& kind = wanderers ? fights[day].wanderers : fights[day].own;
  if (number >= std::ssize(kind)) kind.resize(number + 1);
  FightTally& fight = kind[number];
  ++fight.trials;
  add_reserves(fight, FightMark::hp_before, scorer_.reserves(bout.before));
  add_reserves(fight, FightMark::hp_after, scorer_.reserves(bout.after));
  fight.marks[FightMark::damage_taken].add(saturated(bout.damage_taken));
  fight.marks[FightMark::drops].add(bout.drops);
  fight.marks[FightMark::deaths].add(bout.deaths);
  fight.marks[FightMark::rounds].add(bout.rounds);
  fight.marks.values[index_of(FightMark::won) + index_of(bout.result)].add(1);
}

void Timeline::see_dusk(int day, std::span<const MemberState> founders, const Totals& totals) {
  add_day(dusks[day], scorer_.score(founders), founders, totals);
}

void Timeline::add(const expedition::Outcome& outcome, const Score& score, const Scorer& ending) {
  const int last = outcome.days - 1;
  for (int day = 0; day < last; ++day) {
    add_day(nights[day], scorer_.score(outcome.after_day(day)), outcome.after_day(day), outcome.totals[day]);
    add_living(living[day], scorer_.members());
  }
  // A trial that ends early carries its last state through the remaining days.
  const Totals totals{score[Mark::drops], score[Mark::deaths], score[Mark::rounds], score[Mark::fights]};
  for (std::size_t day = last; day + 1 < nights.size(); ++day) {
    add_day(nights[day], score, outcome.members, totals);
    add_living(living[day], ending.members());
    add_day(dusks[day + 1], score, outcome.members, totals);
  }
  add_living(living.back(), ending.members());
}

void Timeline::add_day(DayTally& day, const Score& score, std::span<const MemberState> founders,
                       const Totals& totals) const {
  day.drops.add(totals.drops);
  day.deaths.add(totals.deaths);
  day.rounds_per_fight.add(totals.rounds, totals.fights);
  for (std::size_t i = 0; i < day.marks.size(); ++i)
    day.marks[i].add(score.values[index_of(kStateMarks.first) + i]);
  if (counters_ == 0) return;
  const CounterSums sums = sum_counters(founders);
  for (std::size_t i = 0; i < counters_; ++i) day.counters[i].add(sums[i]);
}

void Timeline::take_last_night(const stats::JointMoments& scores, std::size_t first_column) {
  const auto of = [&](Mark mark, std::size_t after = 0) { return first_column + index_of(mark) + after; };
  DayTally& night = nights.back();
  for (std::size_t i = 0; i < kStateMarks.size(); ++i)
    night.marks[i] = scores.of_column(of(kStateMarks.first, i));
  for (std::size_t i = 0; i < counters_; ++i)
    night.counters[i] = scores.of_column(first_column + count_of<Mark> + i);
  night.drops = scores.of_column(of(Mark::drops));
  night.deaths = scores.of_column(of(Mark::deaths));
  night.rounds_per_fight = scores.moments({.top = of(Mark::rounds), .bottom = of(Mark::fights)});
}

void Timeline::merge(const Timeline& other) {
  merge_each(dusks, other.dusks);
  merge_each(nights, other.nights);
  merge_each(living, other.living);
  merge_each(fights, other.fights);
}

}  // namespace respite::harness
