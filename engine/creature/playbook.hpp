// A creature's actions, sorted and appraised before the run so that a turn only has to weigh a few.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/creature/action.hpp"

namespace respite {

/// One bit for each PoolId.
using PoolMask = std::uint32_t;

/// An action with what it can be expected to do. Worth is counted in hit points.
struct Option {
  // What it costs.
  PoolMask pools = 0;  ///< Each must have a use left.
  PoolMask spends = 0;
  std::uint8_t slot = 0;
  bool costs_several = false;  ///< Takes more than one use of some pool.
  bool levelled = false;       ///< Casts a spell other than a cantrip; a later turn of one does not.
  bool conditional = false;    ///< Something other than its cost and the target's defences can rule it out.
  float frequency = 1;         ///< The share of a fight's turns for which it can be afforded.
  float price = 0;             ///< What it must gain over a free action to be worth its cost.

  // Whom it is for.
  Reach reach = Reach::melee;
  Aim aim = Aim::foe;
  std::int16_t range = 0;      ///< Feet; 0 in melee.
  bool repeats = false;        ///< Several attacks, so that what one foe cannot take goes to the next.
  bool fills_an_area = false;  ///< A spell that goes on harming by itself, so that a second adds nothing.
  int targets = 1;
  std::uint16_t family = 0;        ///< Shared by the castings of one spell with different slots.
  CreatureTypes only;              ///< If any are named, it is of no use against others.
  const Strike* choosy = nullptr;  ///< The strike that decides the target, if not every foe will do.

  // What it does.
  DamageType type = DamageType::untyped;  ///< Of most of its damage.
  DamageType later_type = DamageType::untyped;
  DamageTypes types;  ///< Of all of it.
  int to_hit = 0;
  float attack_damage = 0;  ///< To one target, if every attack hits.
  float save_damage = 0;    ///< To one target that fails its save.
  float sure_damage = 0;
  float control = 0;      ///< Turns of a target that it takes away, or adds to an ally.
  float later = 0;        ///< Damage in each later round, from the actions that it unlocks.
  float healing = 0;      ///< To one target.
  float most_damage = 0;  ///< To one target, at good odds; infinite where damage is no guide to its worth.
  float most_targets = 1;
  float ceiling = 0;  ///< Against a typical foe of its own strength; the order within a list.

  const Action* action = nullptr;
  const Strike* strike = nullptr;  ///< The heaviest, if it has any.
  const Effect* effect = nullptr;  ///< The one that says most about it, if it has any.
  const Effect* bane = nullptr;    ///< Another that slays some foes outright, as turning does weak undead.
};

using Options = std::vector<Option>;

/// The choices for an action or for a bonus action.
struct Menu {
  Options offence;  ///< The best first.
  Options boons;    ///< For a bonus action, all that is taken before the action.
  Options healing;  ///< The cheapest first.
  bool empty = true;
};

struct Playbook {
  Menu action;
  Menu bonus_action;
  EnumMap<Timing, Options> triggered;  ///< All the other timings.
  EnumSet<Timing> timings;             ///< Those with any action.
  Options fallbacks;    ///< A monster's ranged attacks, for when nobody is within reach of its better ones.
  Options stabilisers;  ///< Spare the dying, a healer's kit.

  const Action* routine = nullptr;  ///< The best action that costs nothing.
  const Strike* opening = nullptr;  ///< Its first strike.
  const Strike* basic = nullptr;    ///< The best single weapon attack, for haste.
  const Strike* melee = nullptr;    ///< The best in melee, for opportunity attacks.
  DamageType routine_type = DamageType::untyped;
  int routine_range = 0;  ///< How near it goes to its foes.
  int free_range = 0;     ///< The longest of any attack that costs nothing.
  int longest_range = 0;  ///< Of anything that it can do to a foe.
  SpecialRules special_rules;
  SpecialRules special_rules_as_target;
  bool has_choices =
      false;  ///< More than its routine is worth weighing; for anyone with a class, dodging is.
  bool aloft = false;
  bool guards_allies = false;  ///< Has a parry for others.
  bool has_aura = false;       ///< Of protection, or of immunity.
  bool heals_with_slots = false;
  bool heals_with_a_word = false;  ///< With a slot, as a bonus action.
  bool needs_setup =
      false;                ///< Has something to set up when a fight starts, or changes the fight for others.
  bool busy_turns = false;  ///< Something of its own happens as its turn starts or ends.
  float threat = 0;         ///< Damage in a round, if it all lands.
  float biggest_hit = 0;    ///< Mean damage of its heaviest single strike.

  PoolMask rolled_pools = 0;    ///< Recharge on a d6.
  PoolMask fight_pools = 0;     ///< Change when a fight starts.
  PoolMask rationed_pools = 0;  ///< Must last until a rest.
  // Of a spell that raises only those who have just died:
  PoolMask reviving_slots = 0;
  PoolMask reviving_components = 0;
};

}  // namespace respite
