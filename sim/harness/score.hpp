// A trial as a row of whole numbers, from which every metric is a mean or a ratio.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "sim/expedition/outcome.hpp"
#include "sim/scenario/plan.hpp"
#include "sim/stats/moments.hpp"

namespace respite::harness {

// clang-format off
RESPITE_NAMED_ENUM(Mark,
    // What has happened to a member. A party's mark is the sum of its members'.
    deaths, drops, turns_down,
    // The state that a member is in, likewise. Shares are in units of 1 / stats::kWhole.
    dead, lost, hp, max_hp, hit_dice, exhaustion,
    slots,  // for a party, the mean over the members who have any
    // The state that the party is in.
    any_dead, all_dead,
    // The trial as a whole.
    dead_short_of_all, deaths_with_replacements, rounds, fights, fights_won, retreats, stalemates,
    party_attacks, party_hits, party_damage, drops_in_fights, turns_down_in_fights,
    fights_ahead, progress, completed, went_home, days, days_lying_up, at_top_level,
    convalesced, whole_again, never_whole, days_to_whole, copper_to_whole)
// clang-format on

using Score = EnumMap<Mark, stats::Value>;

/// A run of marks, as positions in a score.
struct Marks {
  Mark first;
  Mark last;

  [[nodiscard]] constexpr std::size_t size() const { return index_of(last) - index_of(first) + 1; }
  [[nodiscard]] constexpr bool has(Mark mark) const { return first <= mark && mark <= last; }
};

inline constexpr Marks kMemberMarks{Mark::deaths, Mark::slots};
inline constexpr Marks kStateMarks{Mark::dead, Mark::all_dead};

inline stats::Value saturated(std::uint64_t count) {
  return static_cast<stats::Value>(std::min<std::uint64_t>(count, std::numeric_limits<stats::Value>::max()));
}

/// What a party has in hand.
inline constexpr std::array kReserves{Mark::hp, Mark::max_hp, Mark::hit_dice, Mark::slots};
using Reserves = std::array<stats::Value, kReserves.size()>;

/// Works out shares of one whole without dividing. Any share of nothing is 0.
class Divider {
 public:
  explicit Divider(std::uint32_t whole = 0)
      : reciprocal_(whole == 0 ? 0 : (std::uint64_t{stats::kWhole} << kFractionBits) / whole) {}

  [[nodiscard]] stats::Value share(std::uint32_t part) const {
    return static_cast<stats::Value>((part * reciprocal_ + (std::uint64_t{1} << (kFractionBits - 1))) >>
                                     kFractionBits);
  }

 private:
  static constexpr int kFractionBits = 32;
  std::uint64_t reciprocal_;
};

/// Scores the trials of one plan. One for each thread.
class Scorer {
 public:
  explicit Scorer(const scenario::Plan& plan)
      : members_(plan.party.size()), scales_(plan.party.size()), top_level_(plan.top_level) {}

  struct Member {
    std::array<stats::Value, kMemberMarks.size()> marks{};
    bool has_slots = false;

    [[nodiscard]] stats::Value operator[](Mark mark) const { return marks[index_of(mark)]; }
    stats::Value& operator[](Mark mark) { return marks[index_of(mark)]; }
  };

  /// Sets every mark. What these return is good until the next call.
  const Score& score(const expedition::Outcome& outcome);
  /// Sets only the `kStateMarks`.
  const Score& score(std::span<const expedition::MemberState> party);
  /// The party's `kReserves` alone. It sets no mark.
  Reserves reserves(std::span<const expedition::MemberState> party);

  /// Each member's part in the last score.
  [[nodiscard]] std::span<const Member> members() const { return members_; }

 private:
  /// A member's wholes, which change only with its level.
  class Scales {
   public:
    Reserves weigh(const expedition::MemberState& state);

   private:
    void set(const expedition::MemberState& state);

    std::uint64_t wholes_ = 0;
    std::uint32_t most_hp_ = 0;
    Divider hp_, hit_dice_, slots_;
  };

  std::vector<Member> members_;
  std::vector<Scales> scales_;
  int top_level_;
  Score score_;
};

}  // namespace respite::harness
