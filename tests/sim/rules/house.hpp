// A party under rules that a test writes out.
#pragma once

#include "engine/harm/figuring.hpp"
#include "sim/input/formats.hpp"
#include "tests/sim/rules/bivouac.hpp"

namespace respite::rules {

/// `standard`, with these lines after its `extends`.
inline input::Node house(const std::string& lines) {
  return resolve_rule_set(input::parse_toml("extends = 'standard'\n" + lines, "house.toml"));
}

/// Of level 6 with 100 hp, four 1st-level slots, two 2nd and two 3rd, and a feature of four uses between
/// short rests.
inline Profile caster() {
  Profile profile = hero(6);
  profile.pools[1].uses = 4;
  profile.pools[2].uses = profile.pools[3].uses = 2;
  profile.pools.push_back({.name = "ki", .uses = 4, .recharge = Recharge::short_rest});
  return profile;
}

inline void spend_everything(Creature& creature) {
  for (PoolId pool = 1; pool <= kFirstFeaturePool; ++pool) creature.set_uses(pool, 0);
}

inline int count(Bivouac& party, int member = 0, std::size_t counter = 0) {
  return count_for(party.world, party[member], counter);
}

}  // namespace respite::rules
