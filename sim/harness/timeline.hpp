// How the party stands as the expedition goes on: around each fight, at each dusk and after each night.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/expedition/onlooker.hpp"
#include "sim/harness/counters.hpp"
#include "sim/harness/measures.hpp"
#include "sim/stats/histogram.hpp"

namespace respite::harness {

/// For all the detailed plans of an experiment together. Fights on later days are played, but not told apart.
inline constexpr std::size_t kMostFightsTallied = 20'000;

/// A plan's first days, and the fights that they have room for.
struct Stretch {
  std::size_t days = 0;
  std::size_t fights = 0;
};

/// The longest with room for no more than `most` fights.
Stretch first_days(const scenario::Plan& plan, std::size_t most);

/// The founders at one time of one day, in every trial.
struct DayTally {
  std::array<stats::Moments, kStateMarks.size()> marks;
  std::array<stats::Moments, kMaxCounters> counters;  ///< Of the whole party's sum.
  // Since the trial began.
  stats::Moments drops;
  stats::Moments deaths;
  stats::RatioMoments rounds_per_fight;

  void merge(const DayTally& other);
  void pack(auto& parcel) { parcel(marks, counters, drops, deaths, rounds_per_fight); }
  [[nodiscard]] const stats::Moments& operator[](Mark mark) const {
    return marks[index_of(mark) - index_of(kStateMarks.first)];
  }
};

/// One fight, in the trials that reach it.
struct FightTally {
  std::uint64_t trials = 0;
  EnumMap<FightMark, stats::Moments> marks;

  void merge(const FightTally& other);
  void pack(auto& parcel) { parcel(trials, marks.values); }
};

/// The fights of a day, by their numbers, as far as the last that any trial reached.
struct DayOfFights {
  std::vector<FightTally> own;
  std::vector<FightTally> wanderers;

  void merge(const DayOfFights& other);
  void pack(auto& parcel) { parcel(own, wanderers); }
};

/// Each of the `kReserves` among the living, in whole percent.
struct LivingTally {
  LivingTally() { percents.fill(stats::Histogram(100)); }

  void merge(const LivingTally& other);
  void pack(auto& parcel) { parcel(percents); }

  std::array<stats::Histogram, kReserves.size()> percents;
};

/// Adds each tally to its fellow, or takes it over if it has none.
template <class Tallies>
void merge_each(Tallies& into, const Tallies& from) {
  if constexpr (requires { into.resize(0); }) into.resize(std::max(into.size(), from.size()));
  for (std::size_t i = 0; i < from.size(); ++i) into[i].merge(from[i]);
}

class Timeline : public expedition::Onlooker {
 public:
  Timeline(const scenario::Plan& plan, std::size_t days_of_fights);

  void see_fight(const expedition::Bout& bout) override;
  void see_dusk(int day, std::span<const expedition::MemberState> founders,
                const expedition::Totals& totals) override;
  /// The end of a trial that it has looked on at, which `ending` has just scored.
  void add(const expedition::Outcome& outcome, const Score& score, const Scorer& ending);
  void merge(const Timeline& other);
  void pack(auto& parcel) { parcel(dusks, nights, living, fights); }
  /// The last night's marks are those of the trials' ends, so they are copied and not tallied a second time.
  void take_last_night(const stats::JointMoments& scores, std::size_t first_column);

  std::vector<DayTally> dusks;
  std::vector<DayTally> nights;
  std::vector<LivingTally> living;  ///< After each night.
  std::vector<DayOfFights> fights;  ///< By `FightPlace::day`.

 private:
  void add_day(DayTally& day, const Score& score, std::span<const expedition::MemberState> founders,
               const expedition::Totals& totals) const;

  Scorer scorer_;
  std::size_t counters_;
};

}  // namespace respite::harness
