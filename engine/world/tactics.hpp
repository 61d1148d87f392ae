// How the table plays. The defaults are a competent party against monsters that are not out for blood.
#pragma once

#include "engine/core/enum_set.hpp"

namespace respite {

// clang-format off
RESPITE_NAMED_ENUM(Targeting,
    first,     // the first standing foe as listed
    random,    // any standing foe
    nearest,   // at random, but melee mostly stops at the front rank
    weakest,   // the fewest hit points within reach
    deadliest) // the most damage for its hit points, within reach

RESPITE_NAMED_ENUM(Rationing,
    none,     // spend whatever helps most
    even,     // share what is left among the fights until it comes back
    sparing)  // half of that
// clang-format on

RESPITE_NAMED_ENUM(CombatHealing, never, at_zero, early)
RESPITE_NAMED_ENUM(Potions, never, for_the_fallen, freely)
RESPITE_NAMED_ENUM(Retreat, never, losing, early)
RESPITE_NAMED_ENUM(Defeat, killed, left_for_dead)
RESPITE_NAMED_ENUM(HitDiceTactic, until_full, no_waste)

/// Settings that most trials never come to consult. Such a trial goes the same way whatever they say.
RESPITE_NAMED_ENUM(RareSetting, defeat, pursuit, return_after, exposure)
using RareSettings = EnumSet<RareSetting>;

struct Tactics {
  Targeting party_targets = Targeting::deadliest;
  Targeting monster_targets = Targeting::nearest;
  int reach_back_rank =
      25;                 ///< Percent of `nearest` melee turns that may pick anyone, not only the front rank.
  int strike_fallen = 0;  ///< Percent of monsters' attacks that go to a dying character, if there is one.
  CombatHealing healing = CombatHealing::at_zero;
  bool adapt = true;  ///< Where a drop leaves marks, heal early and give first aid at once.
  bool first_aid = true;
  Rationing rationing = Rationing::even;
  Potions potions = Potions::for_the_fallen;
  Retreat retreat = Retreat::losing;
  int pursuit = 1;         ///< Rounds for which foes chase a character who runs.
  bool morale = true;      ///< Monsters that can lose heart do.
  bool keep_away = true;   ///< From foes too slow to catch up.
  bool spread_out = true;  ///< Once an area has caught the party.
  Defeat defeat = Defeat::killed;
  int round_limit = 500;

  // Between fights.
  HitDiceTactic hit_dice = HitDiceTactic::no_waste;
  int heal_below = 50;      ///< Percent of the maximum under which magic is spent on a character.
  bool spare_slots = true;  ///< What a long rest will bring back is spent on healing before it.
  int return_after = 60;    ///< Minutes until a party that fled comes back for its dead; 0 for never.

  bool operator==(const Tactics&) const = default;
};

}  // namespace respite
