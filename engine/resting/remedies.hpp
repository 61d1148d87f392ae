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
    refuge,    // from ambush
    dressing,  // a healer's kit
    boon)      // a `dawn` action
// clang-format on

/// One helpful action, summed up. It holds positions, not pointers, so that two plans can be compared.
struct Remedy {
  std::uint16_t action = 0;
  std::uint16_t strike = 0;
  std::uint16_t effect = 0;  ///< The one that meets the need. Food and shelter have none.
  PoolMask pools = 0;        ///< Each must have a use left.
  PoolMask spends = 0;
  bool self_only = false;
  int targets = 1;
  float healing = 0;  ///< On average.
  float price = 0;    ///< In levels of slots, or what a use is thought to be worth in them.

  [[nodiscard]] const Action& action_in(const Profile& profile) const { return profile.actions[action]; }
  [[nodiscard]] const Effect& effect_in(const Profile& profile) const {
    return action_in(profile).strikes[strike].effects[effect];
  }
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
