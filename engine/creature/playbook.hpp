// A creature's actions, sorted and appraised before the run so that a turn only has to weigh a few.
#pragma once

#include <cstdint>
#include <span>

#include "engine/creature/remedies.hpp"
#include "engine/creature/sieve.hpp"

namespace respite {

/// The choices for an action or for a bonus action.
struct Menu {
  Options offence;                  ///< The best first.
  Options boons;                    ///< For a bonus action, all that is taken before the action.
  std::span<const Option> healing;  ///< Its part of the catalogue, the cheapest first.
  Sieves sieves;                    ///< Of the offence, and then the boons.
};

struct Playbook {
  Menu action;
  Menu bonus_action;
  EnumMap<Timing, Options> triggered;  ///< All the other timings.
  EnumSet<Timing> timings;             ///< Those with any action.
  Options fallbacks;  ///< A monster's ranged attacks, for when nobody is within reach of its better ones.
  Sieves fallback_sieves;
  Sieves follow_up_sieves;
  Remedies remedies;
  Options stabilisers;  ///< Spare the dying, a healer's kit.

  const Action* routine = nullptr;      ///< The best action that costs nothing.
  const Option* sole_attack = nullptr;  ///< The routine, if it is a plain attack and there is no choice.
  const Strike* opening = nullptr;      ///< Its first strike.
  const Strike* basic = nullptr;        ///< The best single weapon attack, for haste.
  const Strike* melee = nullptr;        ///< The best in melee, for opportunity attacks.
  DamageType routine_type = DamageType::untyped;
  DamageTypes offence_types;  ///< The main type of each of its actions against foes.
  int routine_range = 0;      ///< How near it goes to its foes.
  int free_range = 0;         ///< The longest of any attack that costs nothing.
  int longest_range = 0;      ///< Of anything that it can do to a foe.
  SpecialRules special_rules;
  SpecialRules special_rules_as_target;
  bool has_choices =
      false;  ///< More than its routine is worth weighing; for anyone with a class, dodging is.
  bool aloft = false;
  bool bonus_action_waits = false;  ///< A monster's, on what its action brings about: a swallow, a trample.
  bool guards_allies = false;       ///< Has a parry for others.
  bool has_aura = false;            ///< Of protection, or of immunity.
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
  PoolMask casting_pools = 0;   ///< What makes it a caster or a healer, for as long as any is left.
  // Of a spell that raises only those who have just died:
  PoolMask reviving_slots = 0;
  PoolMask reviving_components = 0;
};

}  // namespace respite
