// What came of one trial.
#pragma once

#include <cstdint>
#include <span>

#include "engine/resting/rest_counts.hpp"
#include "engine/world/world.hpp"

namespace respite::expedition {

/// A founding member at one moment. What is left is 0 for the dead, and so is exhaustion. One who is
/// petrified for good is alive, with nothing left.
struct MemberState {
  std::int32_t hp = 0;  ///< This and the maximum leave out bonuses that expire.
  std::int32_t max_hp = 0;
  std::int32_t scars = 0;
  std::uint16_t hit_dice_left = 0;   ///< Temporary ones aside.
  std::uint16_t slots_left = 0;      ///< In levels: a 3rd-level slot counts 3.
  std::int32_t original_max_hp = 1;  ///< Unscarred, at the level it has reached.
  std::uint16_t hit_dice = 0;
  std::uint16_t slots = 0;
  std::uint8_t exhaustion = 0;
  std::uint8_t level = 0;
  bool alive = false;
  Counts counters{};  ///< In the order of `Plan::counters`. Those of the party are the same for every member.
  bool operator==(const MemberState&) const = default;
};

// clang-format off
RESPITE_NAMED_ENUM(Fate,
    completed,    // it reached the end, and won the last fight of the scenario if there is one
    fell_short,   // it reached the end without that
    wiped_out,
    went_home,
    out_of_time)

RESPITE_NAMED_ENUM(Recovery,
    unmeasured,   // the scenario does not ask, or nobody is left
    whole,
    never)        // somebody died in it, or is still not whole at the scenario's limit
// clang-format on

/// The downtime after the expedition until every survivor is whole. It changes nothing else in the outcome.
struct Convalescence {
  Recovery recovery = Recovery::unmeasured;
  int days = 0;
  std::int64_t copper = 0;  ///< For the whole party, at 100 to the gold piece.
};

/// What has happened since the trial began. Drops and deaths are the founders'.
struct Totals {
  std::uint32_t drops = 0;
  std::uint32_t deaths = 0;
  std::uint32_t rounds = 0;
  std::uint32_t fights = 0;
};

/// A founder's part in the trial. The fights are counted only for an onlooker.
struct Service {
  Toll toll;
  std::uint32_t fights = 0;  ///< That it began alive; and of those,
  std::uint32_t fights_with_nothing_left = 0;
  std::uint32_t fights_without_dice = 0;
};

/// One kind of monster in one fight.
struct Meeting {
  const Profile* monster = nullptr;
  std::uint32_t deaths = 0;  ///< At the hands of that kind.
  std::uint32_t drops = 0;   ///< In the whole fight, as is the damage.
  float damage = 0;          ///< As a share of the party's unscarred hit points.
};

/// How far the party came. Wanderers are not counted.
struct Progress {
  int fights = 0;  ///< That the scenario held for it, whether or not it came to them.
  int won = 0;
  int days_lying_up = 0;
  bool went_home = false;  ///< At any point.
};

/// A view of an expedition's buffers, good until it plays again. Members are in the order of `Plan::party`.
struct Outcome {
  std::span<const MemberState> members;  ///< The founders, at the end.
  std::span<const Record> records;       ///< The founders' drops, deaths and turns down.
  std::span<const Service> services;
  std::span<const MemberState> by_day;  ///< `days` rows of founders, after each night. The last is `members`.
  std::span<const Death> deaths;        ///< The founders', in order. A killer lives as long as the plan.
  std::span<const Totals> totals;       ///< After each night but the last.
  std::span<const Meeting> meetings;    ///< Only with an onlooker.
  int deaths_of_replacements = 0;
  Progress progress;
  const Ledger* ledger = nullptr;
  const RestCounts* rests = nullptr;

  Fate fate = Fate::completed;
  int days = 0;  ///< Days begun: at least 1, and at most `Plan::days`.
  Convalescence afterwards;
  RareSettings consulted;

  /// Days count from 0.
  [[nodiscard]] std::span<const MemberState> after_day(int day) const {
    return by_day.subspan(static_cast<std::size_t>(day) * members.size(), members.size());
  }
};

}  // namespace respite::expedition
