#include "sim/expedition/party.hpp"

#include <algorithm>
#include <utility>

#include "engine/harm/figuring.hpp"

namespace respite::expedition {
namespace {

// These two are seldom needed, and would slow `note`.
[[gnu::noinline]] void note_counters(const World& world, const Creature& member, MemberState& state) {
  const std::vector<Counter>& counters = member.rules->counters;
  for (std::size_t i = 0; i < counters.size(); ++i)
    if (counters[i].of_party || !is_gone(member))
      state.counters[i] = static_cast<std::int16_t>(count_for(world, member, i));
}

[[gnu::noinline]] void note_without_boons(Creature member, MemberState& state) {
  member.end_daily_boons();
  state.hp = member.hp;
  state.max_hp = member.max_hp;
}

/// Completes a state that starts as the member's when dead.
void note(const World& world, const Creature& member, MemberState& state) {
  state.alive = member.alive();
  if (!member.rules->counters.empty()) note_counters(world, member, state);
  if (is_gone(member)) return;
  // Aid lasts all day, so its usual case needs no copy of the member.
  state.max_hp = member.max_hp - member.max_bonus;
  state.hp = std::min(member.hp, state.max_hp);
  if (member.max_bonus > 0 && (member.exhaustion > 0 || state.max_hp <= 0)) note_without_boons(member, state);
  state.scars = member.scars;
  state.hit_dice_left = static_cast<std::uint16_t>(member.hit_dice.total());
  state.exhaustion = member.exhaustion;
  if (state.slots > 0)
    state.slots_left = static_cast<std::uint16_t>(std::min<int>(state.slots, slot_levels(member)));
}

double share(std::int64_t part, std::int64_t whole) {
  return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 1;
}

void promote(Creature& member, const Creature& fresh, const scenario::Adventurer& was_built,
             const scenario::Adventurer& is_built) {
  const Creature before = member;
  const Profile& former = *before.true_form;
  const Profile& now = *fresh.true_form;
  member.profile = member.true_form = &now;
  member.rules = fresh.rules;

  for (std::size_t size = 0; size < HitDice::kSides.size(); ++size) {
    const int spent = former.hit_dice.counts[size] - before.hit_dice.counts[size];
    member.hit_dice.counts[size] = static_cast<std::uint8_t>(std::max(0, now.hit_dice.counts[size] - spent));
  }
  for (PoolId pool = 0; pool < kMaxPools; ++pool) {
    // A new pool is taken to have been pool 0, which is none.
    const auto was = std::distance(was_built.pool_marks.begin(),
                                   std::ranges::find(was_built.pool_marks, is_built.pool_marks[pool])) %
                     kMaxPools;
    int spent = was > 0 ? former.pools[was].uses - before.uses[was] : 0;
    // Loot is kept.
    if (former.pools[was].recharge != Recharge::never) spent = std::max(0, spent);
    member.set_uses(pool, std::clamp(fresh.uses[pool] - spent, 0, kMaxUses));
  }
  if (member.up()) member.hp = std::max(1, member.hp + now.hp - former.hp);
  member.refresh();
}

}  // namespace

bool is_gone(const Creature& member) {
  if (!member.alive()) return true;
  return member.has(Condition::petrified) &&
         std::ranges::any_of(member.lasting_conditions, [](LastingCondition each) {
           return each.condition == Condition::petrified && each.minutes == LastingCondition::kUntilCured;
         });
}

PoolMask main_reserve(const Profile& profile) {
  PoolMask pools = 0;
  for (std::size_t id = 1; id < profile.pools.size() && (id != kFirstFeaturePool || pools == 0); ++id) {
    const Pool& pool = profile.pools[id];
    const bool rests_restore = pool.recharge == Recharge::long_rest || pool.recharge == Recharge::short_rest;
    if (pool.uses > 0 && rests_restore) pools |= PoolMask{1} << id;
  }
  return pools;
}

Party::Party(World& world, const scenario::Itinerary& itinerary, const scenario::Rulings& rulings)
    : world_(world), itinerary_(itinerary), rulings_(rulings) {
  for (std::size_t roster = 0; roster < itinerary.rosters.size(); ++roster) {
    FreshParty& fresh_party = fresh_parties_.emplace_back();
    for (const scenario::Adventurer& member : itinerary.rosters[roster]) {
      Creature& fresh = fresh_party.fresh.emplace_back(
          *member.profile, &rulings.members[roster][fresh_party.when_dead.size()].harm);
      fresh.id = static_cast<CreatureId>(fresh_party.when_dead.size());
      fresh.fight.number = static_cast<std::uint8_t>(member.number);
      fresh_party.main_reserves.push_back(main_reserve(*member.profile));
      fresh_party.when_dead.push_back({.original_max_hp = member.profile->hp,
                                       .hit_dice = static_cast<std::uint16_t>(fresh.hit_dice.total()),
                                       .slots = static_cast<std::uint16_t>(slot_levels(fresh)),
                                       .level = static_cast<std::uint8_t>(member.profile->level)});
    }
  }
  for (const Creature& fresh : fresh_parties_.front().fresh) world_.enlist(fresh);
  farewells_.resize(world_.party.size());
  records_.resize(world_.party.size());
  services_.resize(world_.party.size());
}

void Party::reset() {
  roster_ = 0;
  std::ranges::copy(fresh_parties_.front().fresh, world_.party.begin());
  std::fill_n(world_.tolls.begin(), world_.party.size(), Toll{});
  std::ranges::fill(services_, Service{});
  if (std::exchange(has_newcomers_, false)) std::ranges::fill(farewells_, std::nullopt);
}

void Party::take_on(std::size_t roster, Camp& camp) {
  const std::size_t former = std::exchange(roster_, roster);
  for (std::size_t i = 0; i < world_.party.size(); ++i) {
    Creature& member = world_.party[i];
    const Creature& fresh = fresh_parties_[roster].fresh[i];
    if (member.alive() && fresh.profile->level != member.true_form->level)
      world_.tell(event::Did{fresh, event::Deed::gains_level});
    // The dead rise in level too, in case they rise.
    promote(member, fresh, itinerary_.rosters[former][i], itinerary_.rosters[roster][i]);
    camp.promote(static_cast<int>(i), rulings_.members[roster][i]);
  }
}

void Party::rise_to(std::size_t rises, Camp& camp) {
  while (roster_ % (itinerary_.rises + 1) < rises) {
    take_on(roster_ + 1, camp);
    camp.announce(event::LevelsGained{});
  }
}

void Party::equip(const scenario::Treasure& treasure, Camp& camp) {
  const std::size_t stride = itinerary_.rises + 1;
  if ((treasure.bit & ~(roster_ / stride)) == 0) return;
  take_on(roster_ + treasure.bit * stride, camp);
  for (const auto& [member, item] : treasure.gifts) world_.tell(event::Took{world_.party[member], item});
}

void Party::replace_the_dead(Camp& camp) {
  for (std::size_t i = 0; i < world_.party.size(); ++i) {
    Creature& member = world_.party[i];
    if (!is_gone(member)) continue;
    if (!farewells_[i]) {
      farewells_[i] = {fresh_parties_[roster_].when_dead[i], world_.deaths.size()};
      note(world_, member, farewells_[i]->state);
      records_[i] = member.record;
      services_[i].toll = world_.tolls[i];
      has_newcomers_ = true;
    }
    member = fresh_parties_[roster_].fresh[i];
    camp.replace(static_cast<int>(i), rulings_.members[roster_][i]);
    world_.tell(event::Did{member, event::Deed::is_replaced});
  }
}

void Party::restock(Camp& camp) {
  for (Creature& member : world_.party) {
    if (!member.alive()) continue;
    const std::vector<Pool>& pools = member.true_form->pools;
    for (std::size_t pool = kFirstFeaturePool; pool < pools.size(); ++pool) {
      if (pools[pool].recharge == Recharge::never)
        member.set_uses(static_cast<PoolId>(pool), std::max<int>(pools[pool].uses, member.uses[pool]));
    }
  }
  camp.announce(event::Restocked{});
}

void Party::note_founders(MemberState* states) const {
  note_members(states);
  for (std::size_t i = 0; has_newcomers_ && i < farewells_.size(); ++i) {
    if (!farewells_[i]) continue;
    states[i] = farewells_[i]->state;
    const std::vector<Counter>& counters = world_.party[i].rules->counters;
    for (std::size_t counter = 0; counter < counters.size(); ++counter)
      if (counters[counter].of_party) states[i].counters[counter] = world_.party_counts[counter];
  }
}

void Party::note_members(MemberState* states) const {
  const MemberState* when_dead = fresh_parties_[roster_].when_dead.data();
  for (const Creature& member : world_.party) note(world_, member, *states++ = *when_dead++);
}

void Party::begin_fight(MemberState* states) {
  note_members(states);
  const std::span<const PoolMask> reserves = fresh_parties_[roster_].main_reserves;
  for (std::size_t i = 0; i < reserves.size(); ++i) {
    const Creature& member = world_.party[i];
    if (is_replaced(i) || states[i].max_hp == 0) continue;
    const PoolMask reserve = reserves[i];
    const bool no_dice = member.temp_hit_dice == 0 && states[i].hit_dice_left == 0;
    Service& service = services_[i];
    ++service.fights;
    service.fights_with_nothing_left += (reserve != 0 ? (member.pools_left & reserve) == 0 : no_dice) ? 1 : 0;
    service.fights_without_dice += no_dice ? 1 : 0;
  }
}

void Party::close_the_books(Outcome& outcome) {
  for (std::size_t i = 0; i < world_.party.size(); ++i) {
    if (is_replaced(i)) continue;
    records_[i] = world_.party[i].record;
    services_[i].toll = world_.tolls[i];
  }
  outcome.records = records_;
  outcome.services = services_;
  outcome.deaths_of_replacements = 0;
  if (!has_newcomers_) return;

  std::vector<Death>& deaths = world_.deaths;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < deaths.size(); ++i) {
    const std::optional<Farewell>& farewell = farewells_[deaths[i].member];
    if (!farewell || i < farewell->deaths_so_far) deaths[kept++] = deaths[i];
  }
  outcome.deaths_of_replacements = static_cast<int>(deaths.size() - kept);
  deaths.resize(kept);
}

Totals Party::totals() const {
  Totals totals{.rounds = static_cast<std::uint32_t>(world_.ledger.rounds),
                .fights = static_cast<std::uint32_t>(world_.ledger.fights)};
  for (std::size_t i = 0; i < world_.party.size(); ++i) {
    const Record& record = is_replaced(i) ? records_[i] : world_.party[i].record;
    totals.drops += record.drops;
    totals.deaths += record.deaths;
  }
  return totals;
}

Vigour Party::vigour() const {
  Vigour vigour;
  std::int64_t hp = 0;
  std::int64_t original_max_hp = 0;
  std::int64_t slots_left = 0;
  std::int64_t slots = 0;
  for (std::size_t i = 0; i < world_.party.size(); ++i) {
    const Creature& member = world_.party[i];
    if (is_gone(member)) continue;
    hp += member.hp;
    original_max_hp += member.true_form->hp;
    slots_left += slot_levels(member);
    slots += fresh_parties_[roster_].when_dead[i].slots;
    vigour.weakest = std::min(vigour.weakest, share(member.hp, member.true_form->hp));
    vigour.worst_hurt = std::min(vigour.worst_hurt, share(member.hp, member.max_hp));
    vigour.exhaustion = std::max<int>(vigour.exhaustion, member.exhaustion);
  }

  vigour.fitness = share(hp, original_max_hp);
  vigour.slots = share(slots_left, slots);
  return vigour;
}

}  // namespace respite::expedition
