// Which rests the calendar allows. Times are minutes from the start of the first day.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/resting/rest_rules.hpp"

namespace respite {

inline constexpr int kFullNight = 8 * 60;

/// One day of the calendar: 24 hours, of which the night is the last.
struct Day {
  int number = 0;    ///< From 0.
  int in_stage = 0;  ///< From 0: its place in a sequence of qualities.
  int night = kFullNight;
  bool downtime = false;
  bool haven = false;
  const Setting* setting = nullptr;  ///< Null for Modest nights.

  [[nodiscard]] int start() const { return number * kMinutesPerDay; }
  [[nodiscard]] int end() const { return start() + kMinutesPerDay; }
};

/// One bit for each position in `RestRules::rests`.
using KindMask = unsigned;

struct Booking {
  int kind = 0;  ///< A position in `RestRules::rests`.
  int start = 0;
  int end = 0;
};

/// It knows nothing of the characters, so it can also tell before a run whether a long rest ever comes.
class Schedule {
 public:
  /// The party has just finished a long rest. `rules` must outlive the schedule.
  explicit Schedule(const RestRules& rules);

  void begin(const Day& day);
  /// Ends the unbroken stretch of downtime, as a fight does.
  void disturb();
  void shorten_night(int minutes) { today_.night = minutes; }

  /// The earliest rest of this kind that starts at `from` or later today, whenever it ends.
  [[nodiscard]] std::optional<Booking> next(int kind, int from) const;
  /// The longest rest that is allowed and fits between the two times.
  [[nodiscard]] std::optional<Booking> longest(int from, int until, KindMask skip = 0) const;
  /// The same for tonight, which may also complete a longer rest in a stretch of downtime.
  [[nodiscard]] std::optional<Booking> tonight(KindMask skip = 0) const;
  void record(const Booking& rest);

  [[nodiscard]] const Day& today() const { return today_; }
  /// Downtime days in a row, today included.
  [[nodiscard]] int days_of_downtime() const;

 private:
  [[nodiscard]] std::optional<Booking> across_days(int kind) const;
  void start_wait(int kind, int end);

  const RestRules* rules_;
  Day today_;
  std::array<int, kMaxRestKinds> allowed_from_{};
  std::array<std::int16_t, kMaxRestKinds> taken_today_{};
  std::optional<int> quiet_since_;  ///< The start of the stretch of downtime.
  std::optional<int> safe_since_;   ///< The start of the part of it spent in havens.
};

}  // namespace respite
