#include "sim/harness/score.hpp"

#include <algorithm>
#include <limits>

namespace respite::harness {
namespace {

using expedition::Recovery;
using stats::Value;

// A spell can lift a share past 1. This far past, a whole party's sum still fits in a value.
constexpr std::uint32_t kLargestShare = std::numeric_limits<Value>::max() / stats::kWhole / kMaxPartySize;

std::uint64_t wholes_of(const expedition::MemberState& state) {
  return static_cast<std::uint32_t>(state.original_max_hp) | std::uint64_t{state.hit_dice} << 32U |
         std::uint64_t{state.slots} << 48U;
}

/// Of a party. Its slots are the mean over the members who have any.
class ReserveSums {
 public:
  void add(const Reserves& own, bool has_slots) {
    for (std::size_t i = 0; i < own.size(); ++i) sums_[i] += own[i];
    casters_ += static_cast<Value>(has_slots);
  }
  [[nodiscard]] Reserves total() const {
    return {sums_[0], sums_[1], sums_[2], casters_ > 1 ? sums_[3] / casters_ : sums_[3]};
  }

 private:
  Reserves sums_{};
  Value casters_ = 0;
};

void set_reserves(auto& marks, const Reserves& reserves) {
#pragma GCC unroll 4
  for (std::size_t i = 0; i < kReserves.size(); ++i) marks[kReserves[i]] = reserves[i];
}

}  // namespace

[[gnu::noinline]] void Scorer::Scales::set(const expedition::MemberState& state) {
  const auto original = static_cast<std::uint32_t>(state.original_max_hp);
  wholes_ = wholes_of(state);
  most_hp_ = kLargestShare * original;
  hp_ = Divider(original);
  hit_dice_ = Divider(state.hit_dice);
  slots_ = Divider(state.slots);
}

[[gnu::always_inline]] inline Reserves Scorer::Scales::weigh(const expedition::MemberState& state) {
  if (wholes_of(state) != wholes_) [[unlikely]]
    set(state);
  const auto of_original = [&](std::uint32_t points) { return hp_.share(std::min(points, most_hp_)); };
  return {of_original(state.hp), of_original(state.max_hp), hit_dice_.share(state.hit_dice_left),
          slots_.share(state.slots_left)};
}

Reserves Scorer::reserves(std::span<const expedition::MemberState> party) {
  ReserveSums sums;
  Scales* scales = scales_.data();
  for (const expedition::MemberState& state : party) sums.add(scales++->weigh(state), state.slots > 0);
  return sums.total();
}

const Score& Scorer::score(std::span<const expedition::MemberState> party) {
  Value dead = 0, lost = 0, exhaustion = 0;
  ReserveSums sums;
  Scales* scales = scales_.data();
  Member* member = members_.data();
  for (const expedition::MemberState& state : party) {
    const Reserves own = scales++->weigh(state);
    Member& marks = *member++;
    sums.add(own, marks.has_slots = state.slots > 0);
    lost += marks[Mark::lost] = static_cast<Value>(2 * state.max_hp < state.original_max_hp);
    dead += marks[Mark::dead] = static_cast<Value>(!state.alive);
    exhaustion += marks[Mark::exhaustion] = state.exhaustion;
    set_reserves(marks, own);
  }
  set_reserves(score_, sums.total());
  score_[Mark::dead] = dead;
  score_[Mark::lost] = lost;
  score_[Mark::exhaustion] = exhaustion;
  score_[Mark::any_dead] = static_cast<Value>(dead > 0);
  score_[Mark::all_dead] = static_cast<Value>(dead == party.size());
  return score_;
}

const Score& Scorer::score(const expedition::Outcome& outcome) {
  score(outcome.members);
  Value deaths = 0, drops = 0, turns_down = 0;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Record& record = outcome.records[i];
    deaths += members_[i][Mark::deaths] = record.deaths;
    drops += members_[i][Mark::drops] = record.drops;
    turns_down += members_[i][Mark::turns_down] = record.turns_down;
  }
  score_[Mark::deaths] = deaths;
  score_[Mark::drops] = drops;
  score_[Mark::turns_down] = turns_down;
  score_[Mark::dead_short_of_all] = score_[Mark::dead] * (1 - score_[Mark::all_dead]);
  score_[Mark::deaths_with_replacements] = deaths + outcome.deaths_of_replacements;

  const Ledger& ledger = *outcome.ledger;
  score_[Mark::rounds] = saturated(ledger.rounds);
  score_[Mark::fights] = ledger.fights;
  score_[Mark::fights_won] = ledger.fights_won;
  score_[Mark::retreats] = ledger.retreats;
  score_[Mark::stalemates] = ledger.stalemates;
  score_[Mark::party_attacks] = saturated(ledger.attacks[0].rolls);
  score_[Mark::party_hits] = saturated(ledger.attacks[0].hits);
  score_[Mark::party_damage] = saturated(ledger.attacks[0].damage);
  score_[Mark::completed] = static_cast<Value>(outcome.fate == expedition::Fate::completed);
  score_[Mark::drops_in_fights] = saturated(ledger.drops);
  score_[Mark::turns_down_in_fights] = saturated(ledger.turns_down);
  score_[Mark::fights_ahead] = outcome.progress.fights;
  score_[Mark::progress] = outcome.progress.won;
  score_[Mark::went_home] = static_cast<Value>(outcome.progress.went_home);
  score_[Mark::days_lying_up] = outcome.progress.days_lying_up;
  score_[Mark::days] = outcome.days;
  if (top_level_ > 0) {
    score_[Mark::at_top_level] = std::ranges::count_if(
        outcome.members, [this](const auto& member) { return member.alive && member.level >= top_level_; });
  }

  const expedition::Convalescence& afterwards = outcome.afterwards;
  const auto whole = static_cast<Value>(afterwards.recovery == Recovery::whole);
  score_[Mark::convalesced] = static_cast<Value>(afterwards.recovery != Recovery::unmeasured);
  score_[Mark::whole_again] = whole;
  score_[Mark::never_whole] = static_cast<Value>(afterwards.recovery == Recovery::never);
  score_[Mark::days_to_whole] = whole * afterwards.days;
  score_[Mark::copper_to_whole] = whole * saturated(afterwards.copper);
  return score_;
}

}  // namespace respite::harness
