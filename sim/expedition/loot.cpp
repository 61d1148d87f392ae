#include "sim/expedition/loot.hpp"

#include <algorithm>

#include "engine/harm/counters.hpp"
#include "engine/harm/figuring.hpp"
#include "sim/input/text.hpp"

namespace respite::expedition {

Quartermaster::Quartermaster(const scenario::Itinerary& itinerary, const scenario::Rulings& rulings)
    : findables_(itinerary.findables), places_(itinerary.rosters.size()) {
  for (std::size_t roster = 0; roster < places_.size(); ++roster) {
    for (const scenario::Findable& findable : findables_) {
      const auto place_in = [&](const auto& list) {
        const auto found = std::ranges::find_if(
            list, [&](const auto& each) { return input::same_name(each.name, findable.name); });
        return found == list.end() ? kNoUse : static_cast<int>(found - list.begin());
      };
      std::vector<int>& places = places_[roster].emplace_back();
      for (std::size_t member = 0; member < itinerary.rosters[roster].size(); ++member) {
        places.push_back(findable.counter ? place_in(rulings.members[roster][member].harm.counters)
                                          : place_in(itinerary.rosters[roster][member].profile->pools));
      }
    }
  }
}

void Quartermaster::share_out(World& world, std::size_t roster, const scenario::Loot& loot) const {
  for (const auto& [kind, roll] : loot.finds) {
    const scenario::Findable& findable = findables_[kind];
    const std::vector<int>& places = places_[roster][kind];
    const auto can_take = [&](const Creature& member) {
      return member.alive() && !member.has(Condition::petrified) && places[member.index()] != kNoUse;
    };
    const int count = world.dice.roll(roll);
    if (findable.counter) {
      for (Creature& member : world.party) {
        if (!can_take(member)) continue;
        const auto counter = static_cast<std::size_t>(places[member.index()]);
        set_count(world, member, counter, count_for(world, member, counter) + count);
        if (member.rules->counters[counter].of_party) break;
      }
      continue;
    }
    const auto held_by = [&](const Creature& member) -> int {
      return can_take(member) ? member.uses[places[member.index()]] : kMaxUses;
    };
    for (int each = 0; each < count; ++each) {
      Creature& taker = *std::ranges::min_element(world.party, {}, held_by);
      if (held_by(taker) == kMaxUses) break;
      taker.set_uses(static_cast<PoolId>(places[taker.index()]),
                     std::min(held_by(taker) + findable.uses_each, kMaxUses));
      world.tell(event::Took{taker, findable.name});
    }
  }
}

}  // namespace respite::expedition
