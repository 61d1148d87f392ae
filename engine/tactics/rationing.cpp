#include "engine/tactics/rationing.hpp"

#include <bit>

#include "engine/harm/healing.hpp"
#include "engine/harm/reserves.hpp"
#include "engine/tactics/odds.hpp"

namespace respite {
namespace {

// The share of a party's hit points that each kind of fight costs, by the baseline in docs/validation.md.
constexpr float kEasyLoss = 0.15F;
constexpr float kMediumLoss = 0.3F;
constexpr float kHardLoss = 0.45F;
constexpr float kDeadlyLoss = 0.7F;

/// This fight's part of what has to last through `fights_after` ordinary ones as well.
int share_of(int amount, float weight, int fights_after) {
  const float share = static_cast<float>(amount) * weight / (weight + static_cast<float>(fights_after));
  return (static_cast<int>(2 * share) + 1) / 2;
}

int fights_to_last(const Pool& pool, const Encounter& encounter) {
  if (pool.recharge == Recharge::dawn) return std::max(encounter.fights_until_dawn, 1);
  const bool soon = pool.recharge == Recharge::short_rest;
  return std::max(soon ? encounter.fights_until_short_rest : encounter.fights_until_long_rest, 1);
}

/// The share of its hit points that the party can expect to lose.
float expected_loss(const Battle& battle) {
  const Strength ours = strength_of(battle.party());
  const Strength theirs = strength_of(battle.foes());
  return theirs.hp / ours.damage * theirs.damage * staying_power(battle.foes()) / ours.hp;
}

/// The last of its highest slots, if it is down to that one, and has lower ones to go on with.
PoolMask last_best_slot(const Creature& member) {
  const PoolMask slots = member.true_form->playbook.rationed_pools & kSlotPools;
  if (slots == 0 || is_one_pool(slots)) return 0;
  const PoolMask best = std::bit_floor(slots);
  return member.uses[std::countr_zero(best)] == 1 ? best : 0;
}

/// Pact slots are too few to be set aside.
bool has_slots_for_the_day(const Creature& member) {
  return (member.true_form->playbook.remedies.long_rest_pools & kSlotPools) != 0;
}

/// Whoever can raise the fallen with a word keeps its last two lowest slots for that, and one for revivify.
PoolMask kept_for_healing(const Creature& member) {
  const PoolMask slots = member.pools_left & kSlotPools;
  const int lowest = std::countr_zero(slots);
  const bool few = slots != 0 && member.true_form->playbook.heals_with_a_word && member.uses[lowest] <= 2 &&
                   has_slots_for_the_day(member);
  return (few ? PoolMask{1} << lowest : 0) | kept_for_revival(member);
}

}  // namespace

Stakes stakes_of(const Battle& battle) {
  const float loss = battle.stride > 0 ? 0 : expected_loss(battle);
  return {.weight = std::max(loss, kEasyLoss) / kMediumLoss, .desperate = loss >= kDeadlyLoss};
}

Ration ration_for(const Battle& battle, const Creature& member, const Encounter& encounter, Stakes stakes) {
  const int stretch = battle.world.tactics.rationing == Rationing::sparing ? 2 : 1;
  const float weight = stakes.weight;
  Ration ration{.kept = kept_for_healing(member)};
  const Profile& profile = *member.profile;
  int slot_levels = 0;
  int fights_for_slots = 1;
  for (PoolMask left = profile.playbook.rationed_pools & member.pools_left; left != 0; left &= left - 1) {
    const int pool = std::countr_zero(left);
    const int fights = fights_to_last(profile.pools[pool], encounter) * stretch;
    // Some uses, and pact slots among others, come back at each short rest on the way.
    const int rests = encounter.fights_until_long_rest / std::max(encounter.fights_until_short_rest, 1) - 1;
    const int to_come = profile.pools[pool].at_short_rest * std::max(rests, 0);
    if (pool < kFirstFeaturePool) {
      slot_levels += pool * (member.uses[pool] + to_come);
      fights_for_slots = fights;
    } else {
      const int share =
          std::min<int>(share_of(member.uses[pool] + to_come, weight, fights - 1), member.uses[pool]);
      ration.reserve[pool] = static_cast<std::uint8_t>(member.uses[pool] - share);
      ration.exhausted |= static_cast<PoolMask>(share == 0) << pool;
    }
  }
  // A healer keeps one fight's share for healing.
  const int fights_after =
      fights_for_slots - (profile.playbook.heals_with_slots && has_slots_for_the_day(member) ? 0 : 1);
  ration.slot_levels = share_of(slot_levels, weight, fights_after);
  if (ration.slot_levels == 0) ration.exhausted |= kSlotPools;
  ration.saves_the_best = weight < kHardLoss / kMediumLoss && fights_for_slots > 1;
  if (ration.saves_the_best) ration.exhausted |= last_best_slot(member);
  return ration;
}

void draw_on(Ration& ration, const Creature& member, PoolMask spent, int slot) {
  if (slot > 0 && (member.true_form->playbook.rationed_pools & kSlotPools) != 0) {
    ration.kept = kept_for_healing(member);
    ration.slot_levels -= slot;
    if (ration.slot_levels <= 0) ration.exhausted |= kSlotPools;
    if (ration.saves_the_best) ration.exhausted |= last_best_slot(member);
  }
  for (PoolMask left = spent & member.true_form->playbook.rationed_pools & ~kSlotPools; left != 0;
       left &= left - 1) {
    const int pool = std::countr_zero(left);
    if (member.uses[pool] <= ration.reserve[pool]) ration.exhausted |= PoolMask{1} << pool;
  }
}

}  // namespace respite
