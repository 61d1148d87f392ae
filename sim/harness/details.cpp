#include "sim/harness/details.hpp"

#include <algorithm>
#include <numeric>

#include "sim/harness/counters.hpp"

namespace respite::harness {
namespace {

void add_living(DayTally& day, std::span<const Scorer::Member> members) {
  constexpr stats::Value kPercent = stats::kWhole / 100;
  for (const Scorer::Member& member : members) {
    const stats::Value alive = 1 - member[Mark::dead];
#pragma GCC unroll 4
    for (std::size_t i = 0; i < kSpreadMarks.size(); ++i) {
      if (kSpreadMarks[i] == Mark::slots && !member.has_slots) continue;
      day.living[i].add((member[kSpreadMarks[i]] + kPercent / 2) / kPercent, alive);
    }
  }
}

void add_day(DayTally& day, const Score& score, std::span<const Scorer::Member> members,
             const expedition::Totals& totals) {
  day.drops.add(totals.drops);
  day.deaths.add(totals.deaths);
  day.rounds_per_fight.add(totals.rounds, totals.fights);
  for (std::size_t i = 0; i < day.marks.size(); ++i) {
    day.marks[i].add(score.values[index_of(kStateMarks.first) + i]);
  }
  add_living(day, members);
}

template <class Key, class Count>
bool any(const EnumMap<Key, Count>& counts) {
  Count bits = 0;
  for (const Count count : counts.values) bits |= count;
  return bits != 0;
}

template <class Key, class Count>
void add_counts(EnumMap<Key, stats::Moments>& tallies, const EnumMap<Key, Count>& counts) {
  if (!any(counts)) return;
  for (const Key key : values_of<Key>) tallies[key].add(counts[key]);
}

template <class Tallies, class Merge>
void merge_each(Tallies& into, const Tallies& from, const Merge& merge) {
  for (std::size_t i = 0; i < into.size(); ++i) merge(into[i], from[i]);
}

template <class Tallies>
void merge_each(Tallies& into, const Tallies& from) {
  merge_each(into, from, [](auto& a, const auto& b) { a.merge(b); });
}

}  // namespace

CounterTallies::CounterTallies(const scenario::Plan& plan)
    : width_(plan.counters.size()), days_(plan.days * width_), members_(plan.party.size() * width_) {}

void CounterTallies::add(const expedition::Outcome& outcome) {
  CounterSums sums{};
  for (std::size_t day = 0; day * width_ < days_.size(); ++day) {
    // A trial that ends early carries its last state through the remaining days.
    if (std::cmp_less(day, outcome.days)) sums = sum_counters(outcome.after_day(static_cast<int>(day)));
    for (std::size_t i = 0; i < width_; ++i) days_[day * width_ + i].add(sums[i]);
  }
  for (std::size_t member = 0; member < outcome.members.size(); ++member) {
    for (std::size_t i = 0; i < width_; ++i)
      members_[member * width_ + i].add(outcome.members[member].counters[i]);
  }
}

void CounterTallies::merge(const CounterTallies& other) {
  merge_each(days_, other.days_);
  merge_each(members_, other.members_);
}

Details::Details(const scenario::Plan& plan)
    : members(plan.party.size() * kMemberMarks.size()),
      days(plan.days),
      counters(plan),
      block_(members.columns()) {
  for (std::size_t column = 0; column < members.columns(); ++column) {
    members.track(std::array{stats::Term{.top = column}});
  }
}

void Details::add(const expedition::Outcome& outcome, const Score& score, Scorer& scorer) {
  std::size_t column = 0;
  for (const Scorer::Member& member : scorer.members()) {
    block_.set(rows_, column, member.marks);
    column += member.marks.size();
  }
  ++rows_;
  if ((score[Mark::drops] | score[Mark::deaths]) != 0) add_drops(outcome);
  for (const expedition::Meeting& meeting : outcome.meetings) {
    MeetingTally& tally = meetings[meeting.monster];
    tally.deaths.add(meeting.deaths, 1);
    tally.drops += meeting.drops;
    tally.damage += static_cast<std::uint64_t>(meeting.damage * MeetingTally::kDamageParts);
  }
  add_counts(healing, outcome.ledger->healing);
  add_rests(*outcome.rests);
  if (counters.any()) counters.add(outcome);

  // A trial that ends early carries its last state through the remaining days.
  const int last = outcome.days - 1;
  for (std::size_t day = last; day + 1 < days.size(); ++day) {
    add_day(days[day], score, scorer.members(),
            {score[Mark::drops], score[Mark::deaths], score[Mark::rounds], score[Mark::fights]});
  }
  add_living(days.back(), scorer.members());
  for (int day = 0; day < last; ++day) {
    const Score& morning = scorer.score(outcome.after_day(day));
    add_day(days[day], morning, scorer.members(), outcome.totals[day]);
  }
}

void Details::add_drops(const expedition::Outcome& outcome) {
  // A byte for each drop counts the members who had it, and those who died of it.
  static_assert(kDrops == sizeof(std::uint64_t) && kMaxPartySize < 256);
  static constexpr auto kFirstDrops = [] {
    std::array<std::uint64_t, kDrops + 1> ones{};
    for (std::size_t drops = 1; drops <= kDrops; ++drops) ones[drops] = ones[drops - 1] << 8 | 1;
    return ones;
  }();
  std::uint64_t had = 0;
  std::uint64_t died = 0;
  for (const Record& record : outcome.records)
    had += kFirstDrops[std::min<std::size_t>(record.drops, kDrops)];

  const std::uint64_t trial = members.trials() + rows_;
  for (const Death& death : outcome.deaths) {
    // Massive damage is the same blow, under a rule that kills before it scars.
    causes[death.cause == Cause::massive_damage ? Cause::leftover_damage : death.cause].add(trial);
    killed_by(death.killer).add(trial);
    if (death.drop >= 1 && death.drop <= kDrops) died += std::uint64_t{1} << 8 * (death.drop - 1);
  }
  for (std::size_t drop = 0; had != 0; ++drop, had >>= 8, died >>= 8) {
    fatal_drops[drop].add(died & 0xff, had & 0xff);
  }
}

void Details::add_rests(const RestCounts& rests) {
  add_counts(rest_events, rests.events);
  if (!any(rests.qualities)) return;
  const int nights = std::reduce(rests.qualities.values.begin(), rests.qualities.values.end());
  for (const Quality quality : values_of<Quality>) qualities[quality].add(rests.qualities[quality], nights);
}

EventTally& Details::killed_by(const Profile* killer) {
  const auto found = std::ranges::find(killers, killer, [](const auto& entry) { return entry.first; });
  return found != killers.end() ? found->second : killers.emplace_back(killer, EventTally{}).second;
}

void Details::end_block() { members.add(block_, std::exchange(rows_, 0)); }

void Details::take_last_day(const stats::JointMoments& scores, std::size_t first_column) {
  for (std::size_t i = 0; i < kStateMarks.size(); ++i) {
    days.back().marks[i] = scores.of_column(first_column + index_of(kStateMarks.first) + i);
  }
}

void Details::merge(const Details& other) {
  members.merge(other.members);
  merge_each(days, other.days, [](DayTally& into, const DayTally& from) {
    merge_each(into.marks, from.marks);
    merge_each(into.living, from.living);
    into.drops.merge(from.drops);
    into.deaths.merge(from.deaths);
    into.rounds_per_fight.merge(from.rounds_per_fight);
  });
  for (const Cause cause : values_of<Cause>) causes[cause].moments.merge(other.causes[cause].moments);
  for (const auto& [killer, tally] : other.killers) killed_by(killer).moments.merge(tally.moments);
  for (const auto& [monster, tally] : other.meetings) meetings[monster].merge(tally);
  merge_each(fatal_drops, other.fatal_drops);
  merge_each(healing.values, other.healing.values);
  merge_each(qualities.values, other.qualities.values);
  merge_each(rest_events.values, other.rest_events.values);
  counters.merge(other.counters);
}

}  // namespace respite::harness
