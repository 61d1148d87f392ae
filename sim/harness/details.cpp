#include "sim/harness/details.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>

#include "sim/harness/parcel.hpp"

namespace respite::harness {
namespace {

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

/// An address means nothing to another program, and the tables know a monster by these two.
void pack_monster(Parcel& parcel, const Profile*& monster) {
  bool any = monster != nullptr;
  std::pair<std::string, float> kind;
  if (any) kind = {monster->name, monster->challenge};
  parcel(any, kind);
  if (!parcel.reading() || !any) return;
  static std::mutex mutex;
  static std::map<decltype(kind), Profile> stand_ins;
  const std::scoped_lock lock(mutex);
  Profile& stand_in = stand_ins[kind];
  std::tie(stand_in.name, stand_in.challenge) = kind;
  monster = &stand_in;
}

template <class Tally>
void pack_by_monster(Parcel& parcel, std::vector<std::pair<const Profile*, Tally>>& tallies) {
  std::size_t count = tallies.size();
  parcel(count);
  tallies.resize(count);
  for (auto& [monster, tally] : tallies) {
    pack_monster(parcel, monster);
    parcel(tally);
  }
}

}  // namespace

Details::Details(const scenario::Plan& plan, std::size_t days_of_fights)
    : members(plan.party.size() * CharacterRow().size()),
      counters(plan.party.size() * plan.counters.size()),
      timeline(plan, days_of_fights),
      block_(members.columns()) {
  for (std::size_t first = 0; first < members.columns(); first += CharacterRow().size()) {
    for (const Measure& measure : character_measures()) members.track(std::array{measure.term(first)});
  }
}

void Details::add(const expedition::Outcome& outcome, const Score& score, const Scorer& scorer) {
  for (std::size_t member = 0; member < outcome.members.size(); ++member)
    block_.set(rows_, member * CharacterRow().size(), character_row(outcome, scorer, member));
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
  for (std::size_t i = 0; i < counters.size(); ++i) {
    const std::size_t each = counters.size() / outcome.members.size();
    counters[i].add(outcome.members[i / each].counters[i % each]);
  }
  timeline.add(outcome, score, scorer);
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

void Details::merge(const Details& other) {
  members.merge(other.members);
  merge_each(counters, other.counters);
  timeline.merge(other.timeline);
  for (const Cause cause : values_of<Cause>) causes[cause].moments.merge(other.causes[cause].moments);
  for (const auto& [killer, tally] : other.killers) killed_by(killer).moments.merge(tally.moments);
  for (const auto& [monster, tally] : other.meetings) meetings[monster].merge(tally);
  merge_each(fatal_drops, other.fatal_drops);
  merge_each(healing.values, other.healing.values);
  merge_each(qualities.values, other.qualities.values);
  merge_each(rest_events.values, other.rest_events.values);
}

void Details::pack(Parcel& parcel) {
  parcel(members, counters, timeline, causes.values, fatal_drops, healing.values, qualities.values,
         rest_events.values);
  pack_by_monster(parcel, killers);
  std::vector<std::pair<const Profile*, MeetingTally>> met(meetings.begin(), meetings.end());
  pack_by_monster(parcel, met);
  meetings.clear();
  for (const auto& [monster, tally] : met) meetings[monster].merge(tally);
}

}  // namespace respite::harness
