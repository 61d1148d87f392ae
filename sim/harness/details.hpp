// What a full run tallies beyond the metrics: by character, by day, and by cause.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/resting/rest_counts.hpp"
#include "sim/harness/metrics.hpp"
#include "sim/stats/histogram.hpp"

namespace respite::harness {

/// The shares whose spread among the living is followed from day to day, in whole percent.
inline constexpr std::array kSpreadMarks{Mark::hp, Mark::max_hp, Mark::hit_dice, Mark::slots};

struct DayTally {
  DayTally() { living.fill(stats::Histogram(100)); }

  std::array<stats::Moments, kStateMarks.size()> marks;
  std::array<stats::Histogram, kSpreadMarks.size()> living;
  // Since the trial began. Not tallied for the last day, when they are the run's own metrics.
  stats::Moments drops;
  stats::Moments deaths;
  stats::RatioMoments rounds_per_fight;

  [[nodiscard]] const stats::Moments& operator[](Mark mark) const {
    return marks[index_of(mark) - index_of(kStateMarks.first)];
  }
};

/// Counts a rare event one at a time, and ends with the moments of the count in each trial.
class EventTally {
 public:
  void add(std::uint64_t trial) {
    in_trial_ = trial == trial_ ? in_trial_ + 1 : 1;
    trial_ = trial;
    moments.merge({.sum = 1, .squares = 2 * in_trial_ - 1});
  }

  stats::Moments moments;

 private:
  std::uint64_t trial_ = 0;
  std::uint64_t in_trial_ = 0;
};

/// The fights with one kind of monster.
struct MeetingTally {
  /// Damage is in these parts of the party's hit points.
  static constexpr float kDamageParts = 1000;

  stats::RatioMoments deaths;  ///< Over meetings.
  stats::Wide drops = 0;
  stats::Wide damage = 0;

  void merge(const MeetingTally& other) {
    deaths.merge(other.deaths);
    drops += other.drops;
    damage += other.damage;
  }
};

/// A plan's counters. Days and members each have a row of them.
class CounterTallies {
 public:
  explicit CounterTallies(const scenario::Plan& plan);

  void add(const expedition::Outcome& outcome);
  void merge(const CounterTallies& other);

  [[nodiscard]] bool any() const { return width_ > 0; }
  /// Of the whole party's sum.
  [[nodiscard]] const stats::Moments& after_day(std::size_t day, std::size_t counter) const {
    return days_[day * width_ + counter];
  }
  [[nodiscard]] const stats::Moments& of_member(std::size_t member, std::size_t counter) const {
    return members_[member * width_ + counter];
  }

 private:
  std::size_t width_;
  std::vector<stats::Moments> days_;
  std::vector<stats::Moments> members_;
};

class Details {
 public:
  /// How many of a character's drops are told apart.
  static constexpr std::size_t kDrops = 8;

  explicit Details(const scenario::Plan& plan);

  /// `score` is what `scorer` has just made of `outcome`; this goes on to use the scorer for each day.
  void add(const expedition::Outcome& outcome, const Score& score, Scorer& scorer);
  /// Must follow every `Block::kRows` trials or fewer, and the last.
  void end_block();
  void merge(const Details& other);
  /// The last day's marks are those of the trials' ends, so they are copied and not tallied a second time.
  void take_last_day(const stats::JointMoments& scores, std::size_t first_column);

  /// `kMemberMarks` for each member in turn.
  stats::JointMoments members;
  std::vector<DayTally> days;
  EnumMap<Cause, EventTally> causes;
  /// A null killer is no monster.
  std::vector<std::pair<const Profile*, EventTally>> killers;
  std::unordered_map<const Profile*, MeetingTally> meetings;
  /// Those who died of their nth drop, over those who had one.
  std::array<stats::RatioMoments, kDrops> fatal_drops;
  EnumMap<HealingSource, stats::Moments> healing;
  /// Nights of each quality, over all nights that had one.
  EnumMap<Quality, stats::RatioMoments> qualities;
  EnumMap<RestEvent, stats::Moments> rest_events;
  CounterTallies counters;

 private:
  void add_drops(const expedition::Outcome& outcome);
  void add_rests(const RestCounts& rests);
  EventTally& killed_by(const Profile* killer);

  stats::Block block_;
  std::size_t rows_ = 0;
};

}  // namespace respite::harness
