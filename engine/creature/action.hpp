// Everything a creature can do, from a club to a meteor swarm, is an action made of strikes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/creature/effect.hpp"
#include "engine/creature/special_rules.hpp"

namespace respite {

/// Indexes a creature's limited uses. 1 to 9 are the spell slots of that level, and 0 is no pool.
using PoolId = std::uint8_t;
inline constexpr PoolId kFirstFeaturePool = kMaxSpellLevel + 1;
inline constexpr int kMaxPools = 32;
inline constexpr int kMaxUses = 255;

// clang-format off
RESPITE_NAMED_ENUM(Aim,
    foe,     // `targets` different foes, usually one
    area,    // up to `targets` foes, the front rank first
    engaged, // every foe in the front rank, up to `targets`: an aura, or a burst around the user
    self,
    ally)    // up to `targets` of the user's side, the user included
// clang-format on

RESPITE_NAMED_ENUM(Reach, melee, ranged)

struct Action;

/// One attack, made `count` times, or one application of effects.
struct Strike {
  std::string name;
  int count = 1;
  Aim aim = Aim::foe;
  int targets = 1;
  Reach reach = Reach::melee;
  int range = 60;  ///< Feet, if it is ranged.

  bool rolls_to_hit = false;
  int to_hit = 0;
  bool advantage = false;
  bool weapon = true;              ///< False for a spell attack.
  bool magical = false;            ///< A weapon's damage, or any other strike's effects. A spell always is.
  std::optional<Ability> ability;  ///< The score behind it, so that draining the score weakens it.
  Damage damage;  ///< On a hit, or always if there is no roll. Damage with a save is an effect.
  std::vector<Damage> extra_damage;
  bool half_on_miss = false;
  bool once_a_turn = false;   ///< The attack that nick adds.
  std::optional<int> cleave;  ///< A hit leads to an attack on a second foe, for so much less damage.

  Conditions needs;  ///< Only against a target with one of these, if any are named: swallow a grappled foe.
  Conditions
      unless;  ///< Never against a target with one of these: a tail that cannot hit what the jaws hold.
  /// Only if the strike before it hit, and against the same target; or if that one helped someone else.
  bool follows = false;
  std::vector<Effect> effects;

  // Set by `prepare`.
  const Action* action = nullptr;
  SpecialRules special_rules;
  DamageTypes damage_type;  ///< Of `damage`, as a set.
  bool last = false;        ///< Of its action.
  bool ordinary = false;    ///< An attack roll against whichever one foe comes to hand.

  bool operator==(const Strike&) const = default;
};

// clang-format off
RESPITE_NAMED_ENUM(Timing,
    action,
    bonus_action,
    legendary,     // after a foe's turn, for `legendary_cost`
    follow_up,     // the best of these ends a multiattack that `leads_on`
    free,          // at the start of each of its turns: spirit guardians, a stench
    aura,          // against each foe that starts a turn within its reach or range: a gaze
    on_hit,        // its one strike's damage and effects join an attack that hit: sneak attack, smite
    when_hit,      // a reaction against the attacker: hellish rebuke
    when_touched,  // free, against each melee attacker that hits: a heated body
    parry,         // a reaction that adds `guard` to AC against an attack: shield, cutting words
    deflect,       // a reaction that takes `guard` off a hit's damage
    counter,       // a reaction that stops a spell; `guard` is the bonus on the check against a higher level
    on_death,
    camp,          // only outside fights: prayer of healing, revivify, tiny hut
    dawn)          // once after each long rest: mage armor, aid, heroes' feast

RESPITE_NAMED_ENUM(When,
    first_round,       // or the turn on which it closes with its foes: a charge or pounce
    unengaged,         // the user is not in melee: it has a chance to hide
    moving,            // the user's speed is not 0
    bloodied,          // the user is at half its maximum or less
    fresh,             // the user has no exhaustion
    raging,
    reckless,          // the user is attacking recklessly, on its own turn
    unmoved,           // the user has not moved this turn
    after_attack,      // the user attacked with a weapon this turn
    after_kill,        // the user dropped a foe this turn
    after_hitting_bloodied,  // the user hit a foe that was bloodied already, this turn
    once_a_turn,
    // About the attack that sets off an on_hit action or a reaction:
    melee,
    ranged,
    weapon,
    advantage,
    flanking,          // an ally of the attacker is in the front rank
    sneaking,          // advantage, or flanking without disadvantage
    critical,
    forgoing_advantage,  // once a turn, the user gave up advantage on it
    target_wounded,
    target_bloodied,
    target_surprised,
    any_ally)          // a parry that may also guard others
// clang-format on

struct Cost {
  PoolId pool = 0;
  std::uint8_t uses = 1;  ///< 0 needs a use left in the pool but spends none.
};

/// The least rating, 1 (Squalid) to 6 (Aristocratic), that using an action gives that day's rest; 0 for none.
struct Comforts {
  std::uint8_t food = 0;
  std::uint8_t shelter = 0;
  std::uint8_t medical = 0;
};

// What restored a hit point.
RESPITE_NAMED_ENUM(HealingSource, hit_dice, rest, spell, feature, potion, waking)

/// A spell that can be cast with several slots is one action for each.
struct Action {
  std::string name;
  Timing timing = Timing::action;
  EnumSet<When> when;
  std::vector<Cost> costs;  ///< A slot first; then ki, sorcery points, a costly component.
  int legendary_cost = 1;
  bool leads_on = false;  ///< To a follow-up, chosen once its own strikes are made.

  std::optional<int> spell_level;  ///< As cast; 0 for a cantrip.
  bool concentration = false;
  bool sustained = false;  ///< With `concentration`: damage does not break it, as a harpy's song.
  bool subtle = false;     ///< A spell with no components, which nobody sees in time to counter.
  int minutes = 0;  ///< Above 0, what it does for its own side lasts so long, and so into later fights.
  bool unprepared = false;  ///< A cure that its caster has ready only by preparing it after a long rest.
  /// A `Recharge::never` pool of no uses, which holds one until the fight or the concentration ends. Actions
  /// that cost 0 of it are this one's later turns: spiritual weapon's attacks, hunter's mark's damage, a
  /// frenzy. The user may take them at once, so a spell that also strikes when cast lists that strike itself.
  PoolId unlocks = 0;

  Roll guard;
  std::optional<Save>
      countering_save;  ///< In place of `guard`: the caster saves, and keeps its slot if it fails.
  std::vector<Strike> strikes;

  HealingSource source = HealingSource::feature;
  Comforts comforts;
  int shelters = 0;  ///< How many it keeps safe from ambush for a night.

  float later = 0;  ///< Set by `prepare`, as `Option::later`.
};

}  // namespace respite
