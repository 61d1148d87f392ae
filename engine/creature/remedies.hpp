// What a creature can do for its friends, sorted before the run.
#pragma once

#include "engine/creature/option.hpp"

namespace respite {

// clang-format off
RESPITE_NAMED_ENUM(Need,
    healing, revival, cure, restoration,
    food, shelter,
    refuge,    // from ambush
    dressing,  // a healer's kit
    boon)      // a `dawn` action
// clang-format on

struct Remedies {
  /// The cheapest in camp first, except for healing. That is the one catalogue for fights, their aftermath
  /// and camp:
  /// actions, then bonus actions, then what needs more time; and of each, the cheapest in a fight first.
  EnumMap<Need, Options> by_need;
  EnumSet<Need> needs;  ///< Those with any remedy that serves in camp.
  PoolMask short_rest_pools = 0;
  PoolMask long_rest_pools = 0;
  PoolMask partial_pools = 0;  ///< Long-rest pools that a short rest tops up.
  PoolMask dawn_pools = 0;
  PoolMask supplies = 0;  ///< Pools that no rest refills.
};

struct Profile;

/// Whether a turn of a fight can be spent on it as healing.
bool heals_in_a_fight(const Option& option);

/// Fills in the playbook's remedies and its menus' healing, from the options for all the profile's actions.
void find_remedies(Profile& profile, const Options& options);

}  // namespace respite
