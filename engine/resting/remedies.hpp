// What a character can do for the party outside a fight, sorted before the run.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/creature/profile.hpp"

namespace respite {

// clang-format off
RESPITE_NAMED_ENUM(Need,
    healing, revival, cure, restoration,
    food, shelter,
    dressing,  // a healer's kit
    boon)      // a `dawn` action
// clang-format on

/// One helpful action, summed up.
struct Remedy {
  std::uint16_t action = 0;  ///< Its position among the profile's actions.
  PoolMask pools = 0;        ///< Each must have a use left.
  PoolMask spends = 0;
  bool self_only = false;
  bool heals_from_pool = false;
  bool heals_to_half = false;
  bool shares_healing = false;
  int targets = 1;
  float healing = 0;  ///< To each target, on average.
  float price = 0;    ///< In levels of slots, or what a use is thought to be worth in them.
  int revives_within = 0;
  Conditions cures;
  bool operator==(const Remedy&) const = default;
};

struct Remedies {
  EnumMap<Need, std::vector<Remedy>> by_need;  ///< The cheapest first.
  EnumSet<Need> needs;                         ///< Those with any remedy.
  PoolMask short_rest_pools = 0;
  PoolMask long_rest_pools = 0;
  PoolMask partial_pools = 0;  ///< Long-rest pools that a short rest tops up.
  PoolMask supplies = 0;       ///< Pools that no rest refills.
  bool operator==(const Remedies&) const = default;
};

Remedies remedies_of(const Profile& profile);

}  // namespace respite
