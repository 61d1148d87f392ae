// What a full run tallies beyond the metrics: by character, by day, and by cause.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/resting/rest_counts.hpp"
#include "sim/harness/timeline.hpp"

namespace respite::harness {

class Parcel;

/// Counts a rare event one at a time, and ends with the moments of the count in each trial.
class EventTally {
 public:
  void add(std::uint64_t trial) {
    in_trial_ = trial == trial_ ? in_trial_ + 1 : 1;
    trial_ = trial;
    moments.merge({.sum = 1, .squares = 2 * in_trial_ - 1});
  }

  void pack(auto& parcel) { parcel(moments); }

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
  void pack(auto& parcel) { parcel(deaths, drops, damage); }
};

class Details {
 public:
  /// How many of a character's drops are told apart.
  static constexpr std::size_t kDrops = 8;

  Details(const scenario::Plan& plan, std::size_t days_of_fights);

  /// `score` is what `scorer` has just made of `outcome`.
  void add(const expedition::Outcome& outcome, const Score& score, const Scorer& scorer);
  /// Must follow every `Block::kRows` trials or fewer, and the last.
  void end_block();
  void merge(const Details& other);
  /// A monster that is read back has only its name and challenge.
  void pack(Parcel& parcel);

  /// A `CharacterRow` for each member in turn.
  stats::JointMoments members;
  /// The plan's counters, likewise.
  std::vector<stats::Moments> counters;
  /// It must look on at each trial that is added.
  Timeline timeline;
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

 private:
  void add_drops(const expedition::Outcome& outcome);
  void add_rests(const RestCounts& rests);
  EventTally& killed_by(const Profile* killer);

  stats::Block block_;
  std::size_t rows_ = 0;
};

}  // namespace respite::harness
