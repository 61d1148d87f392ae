#include "sim/harness/score.hpp"

#include <algorithm>
#include <limits>

namespace respite::harness {
namespace {

using expedition::Recovery;
using stats::Value;

constexpr int kFractionBits = 32;

// A spell can lift a share past 1. This far past, a whole party's sum still fits in a value.
constexpr std::uint32_t kLargestShare = std::numeric_limits<Value>::max() / stats::kWhole / kMaxPartySize;

}  // namespace

Value Scorer::Divider::share(std::uint32_t part, std::uint32_t whole) {
  if (whole != whole_) [[unlikely]] {
    whole_ = whole;
    reciprocal_ = whole == 0 ? 0 : (std::uint64_t{stats::kWhole} << kFractionBits) / whole;
  }
  return static_cast<Value>((part * reciprocal_ + (std::uint64_t{1} << (kFractionBits - 1))) >>
                            kFractionBits);
}

const Score& Scorer::score(std::span<const expedition::MemberState> party) {
  Value dead = 0, lost = 0, hp = 0, max_hp = 0, hit_dice = 0, exhaustion = 0, slots = 0, casters = 0;
  for (std::size_t i = 0; i < party.size(); ++i) {
    const expedition::MemberState& state = party[i];
    Member& member = members_[i];
    const auto original = static_cast<std::uint32_t>(state.original_max_hp);
    const auto of_original = [&](std::uint32_t points) {
      return member.hp.share(std::min(points, kLargestShare * original), original);
    };
    dead += member[Mark::dead] = static_cast<Value>(!state.alive);
    lost += member[Mark::lost] = static_cast<Value>(2 * state.max_hp < state.original_max_hp);
    hp += member[Mark::hp] = of_original(state.hp);
    max_hp += member[Mark::max_hp] = of_original(state.max_hp);
    hit_dice += member[Mark::hit_dice] = member.hit_dice.share(state.hit_dice_left, state.hit_dice);
    exhaustion += member[Mark::exhaustion] = state.exhaustion;
    member.has_slots = state.slots > 0;
    member[Mark::slots] = member.has_slots ? member.slots.share(state.slots_left, state.slots) : 0;
    slots += member[Mark::slots];
    casters += static_cast<Value>(member.has_slots);
  }
  score_[Mark::dead] = dead;
  score_[Mark::lost] = lost;
  score_[Mark::hp] = hp;
  score_[Mark::max_hp] = max_hp;
  score_[Mark::hit_dice] = hit_dice;
  score_[Mark::exhaustion] = exhaustion;
  score_[Mark::slots] = casters > 1 ? slots / casters : slots;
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
