#include "engine/harm/counters.hpp"

#include <algorithm>

#include "engine/core/renew.hpp"
#include "engine/harm/damage.hpp"
#include "engine/harm/reserves.hpp"
#include "engine/harm/triggers.hpp"

namespace respite {
namespace {

constexpr int most_of(Penalty penalty) { return penalty == Penalty::maximum ? kMaxHitPoints : 100; }

struct Load {
  EnumMap<Penalty, std::int32_t> penalties;
  Conditions conditions;

  void add(const Figuring& figuring, const Counter& counter) {
    for (const Burden& burden : counter.burdens) {
      if (!figuring.holds(burden.condition)) continue;
      conditions |= burden.conditions;
      for (const Penalty penalty : values_of<Penalty>)
        penalties[penalty] =
            std::min(penalties[penalty] + figuring.whole(burden.penalties[penalty]), most_of(penalty));
    }
  }
  bool operator==(const Load&) const = default;
};

Load load_on(const World& world, const Creature& member) {
  Load load;
  for (const Counter& counter : member.rules->counters) load.add({world, member}, counter);
  return load;
}

/// Only a penalty that has grown can take the last of the maximum.
void bear(World& world, Creature& member, int maximum_before) {
  const Load load = load_on(world, member);
  member.penalties = load.penalties;
  member.burdened = load.conditions - member.true_form->condition_immunities;
  if (!member.alive()) return;
  if (load.penalties[Penalty::maximum] <= maximum_before) member.keep_a_maximum();
  settle_losses(world, member, Cause::house_rule);
  if (member.in_fight()) world.aftershocks.push_back({&member});
}

std::int16_t within_limits(const World& world, const Creature& member, const Counter& counter, int count) {
  return static_cast<std::int16_t>(
      std::clamp(count, 0, std::min(Figuring{world, member}.whole(counter.most), kMaxCount)));
}

void start_counts(World& world, const Creature& member, Counts& counts, bool of_party) {
  const std::vector<Counter>& counters = member.rules->counters;
  for (std::size_t i = 0; i < counters.size(); ++i) {
    if (counters[i].of_party == of_party)
      counts[i] = within_limits(world, member, counters[i], Figuring{world, member}.whole(counters[i].start));
  }
}

}  // namespace

void start_sheet(World& world, Creature& member) {
  Sheet& sheet = renew(world.sheet_of(member));
  rest_what_is_kept(world.kept_up, member, RestRole::long_);
  if (member.rules->counters.empty()) return;
  start_counts(world, member, sheet.counts, false);
  weigh_burdens(world, member);
}

void start_sheets(World& world) {
  world.surroundings = {};
  world.party_counts = {};
  world.kept_up.clear();
  if (!world.party.empty()) start_counts(world, world.party.front(), world.party_counts, true);
  for (Creature& member : world.party) start_sheet(world, member);
}

void set_count(World& world, Creature& member, std::size_t counter, int count) {
  if (counter >= kFirstPoolCounter) {
    const auto pool = static_cast<int>(counter - kFirstPoolCounter);
    if (regain_uses(member, pool, count - member.uses[pool]) != 0)
      world.tell(event::UsesChanged{member, member.true_form->pools[pool].name, member.uses[pool]});
    return;
  }
  if (is_own_counter(counter)) {
    member.own_counts[member.place_of_own(counter)] =
        static_cast<std::uint8_t>(std::clamp(count, 0, kMaxOwnCount));
    return;
  }
  const Counter& rule = member.rules->counters[counter];
  std::int16_t& kept = rule.of_party ? world.party_counts[counter] : world.sheet_of(member).counts[counter];
  const event::Counted counted{member, rule, static_cast<int>(counter), kept,
                               within_limits(world, member, rule, count)};
  if (counted.from == counted.to) return;

  const std::span<Creature> bearers =
      rule.of_party ? std::span<Creature>(world.party) : std::span(&member, 1);
  std::array<int, kMaxPartySize> before{};
  for (std::size_t i = 0; i < bearers.size(); ++i)
    before[i] = load_on(world, bearers[i]).penalties[Penalty::maximum];
  kept = static_cast<std::int16_t>(counted.to);
  world.tell(counted);
  for (std::size_t i = 0; i < bearers.size(); ++i) bear(world, bearers[i], before[i]);
  for (Creature& bearer : bearers) set_off_by(world, bearer, counted);
}

bool pay(World& world, Creature& member, std::size_t counter, int cost) {
  const int left = count_for(world, member, counter) - cost;
  if (left >= 0)
    set_count(world, member, counter, left);
  else
    world.tell(event::CouldNotPay{member, member.rules->counters[counter]});
  return left >= 0;
}

void weigh_burdens(World& world, Creature& member) {
  if (!member.rules->counters.empty()) bear(world, member, kMaxHitPoints);
}

bool is_burdened_by(const World& world, const Creature& member, const Counter& counter) {
  Load load;
  load.add({world, member}, counter);
  return load != Load{};
}

}  // namespace respite
