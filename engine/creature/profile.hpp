// What a character or monster is, as against the state it is in.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/creature/action.hpp"
#include "engine/creature/playbook.hpp"
#include "engine/creature/trigger.hpp"

namespace respite {

// The features that actions cannot express. "N" is the trait's amount; "a use" comes from its pool.
// clang-format off
RESPITE_NAMED_ENUM(Trait,
    // Attacking
    pack_tactics,
    reckless,               // advantage on melee attacks, and attacks against it have advantage
    blood_frenzy,
    ambusher,               // advantage against surprised foes
    assassinate,            // the same, and those hits are critical
    swarm,                  // half damage when bloodied; cannot be healed
    improved_critical,      // N more faces are critical
    brutal_critical,        // N more weapon dice on a melee critical hit
    great_weapon_fighting,
    least_weapon_die,       // a melee weapon's damage dice show at least N
    savage_attacker,        // once a turn, the better of two rolls of a weapon's damage dice
    overcomes_resistance,   // to bludgeoning, piercing and slashing
    lucky,                  // rolls a natural 1 again
    stroke_of_luck,         // a use turns a miss into a hit
    natural_twenty,         // a use turns a failed attack roll or save into a 20
    action_surge,           // a use gives a second action
    thiefs_reflexes,        // two turns in the first round
    legendary_actions,      // N a round
    many_heads,             // its first strike is made once for each head; N damage in a turn severs one
    holds,                  // grapples at most N creatures at once
    swallows,               // has room for at most N in its gullet
    dark_ones_blessing,     // N temporary hit points for dropping a foe
    // Defending
    flying,                 // out of melee reach while its best attack is ranged
    blindsight,             // or truesight: unhindered by blindness and invisibility
    alert,                  // advantage on initiative; never surprised
    nimble,                 // Disengages as a bonus action
    redirects,              // a reaction makes a lesser ally the target of an attack
    elusive,                // no attack has advantage against it
    critical_immunity,      // a critical hit against it is a plain hit
    evasion,
    uncanny_dodge,
    magic_resistance,
    spell_immunity,         // to spells of level N or lower
    legendary_resistance,   // a use turns a failed save into a success
    indomitable,            // a use rolls a failed save again, with +N; in 2024 a death save too
    own_luck,               // a use adds a dN to a failed save
    heroic_inspiration,     // a use rolls a failed save, death save or attack again
    aura_of_protection,     // +N on the saves of its rank
    regurgitates,           // N damage from inside in a turn forces a Constitution save against `regurgitate_dc`
    splits,                 // in two, at lightning or slashing damage
    splits_when_bloodied,   // and on becoming bloodied
    // Not dropping
    undead_fortitude,
    relentless,             // a use leaves 1 hp after a blow of N or less
    relentless_endurance,   // a use leaves 1 hp
    relentless_rage,        // leaves N hp, or 1
    protector,              // a use leaves any member of its party 1 hp
    defy_death,             // advantage on death saves, on which 18 and 19 count as 20
    regeneration,           // N at the start of its turn, unless `stops_regeneration` damage was taken
    regenerates_from_zero,  // dies only if it starts its turn at 0 hp and does not regenerate
    survivor,               // N at the start of its turn while bloodied
    // Resting
    song_of_rest,           // a dN for each ally who spends hit dice at a short rest
    slot_recovery,          // a use at a short rest recovers N levels of slots, none above 5th
    font_of_magic)          // uses become slots between fights
// clang-format on
using Traits = EnumSet<Trait>;

// clang-format off
RESPITE_NAMED_ENUM(Recharge,
    long_rest,
    short_rest,
    dawn,   // the charges of an item
    fight,  // full at the start of each fight
    roll,   // at the start of its turn, on `recharge_on` or more on a d6
    never)  // potions, kits and costly components
// clang-format on

inline constexpr EnumSet<Recharge> kRationed{Recharge::long_rest, Recharge::short_rest, Recharge::dawn};

struct Pool {
  std::string name;
  int uses = 0;
  Recharge recharge = Recharge::long_rest;
  int recharge_on = 5;
  int at_initiative = 0;  ///< Regained when a fight starts with none left, as perfect self.
  /// Regained by a pool that otherwise needs a long rest, as sorcerous restoration. Of slots: so many of them
  /// are pact slots, which are spent first.
  int at_short_rest = 0;
  Roll at_dawn;  ///< Regained by a pool that recharges then; nothing for all.
};

/// Hit dice, counted by size.
struct HitDice {
  static constexpr std::array<int, 6> kSides{4, 6, 8, 10, 12, 20};
  std::array<std::uint8_t, kSides.size()> counts{};

  [[nodiscard]] constexpr int total() const {
    int sum = 0;
    for (const int count : counts) sum += count;
    return sum;
  }
};

struct Profile {
  std::string name;
  std::string character_class;         ///< Empty for a monster or a written-out combatant.
  Edition edition = Edition::of_2014;  ///< That it comes from, whatever the table plays.
  int level = 0;                       ///< 0 for a monster.
  float challenge = 0;
  int xp = 0;
  CreatureType type = CreatureType::humanoid;
  Size size = Size::medium;
  Rank rank = Rank::front;

  int hp = 1;
  int ac = 10;
  int initiative = 0;
  int speed = 30;       ///< Feet, walking or flying.
  bool morale = false;  ///< It may lose heart.
  EnumMap<Ability, int> scores{{10, 10, 10, 10, 10, 10}};
  EnumMap<Ability, int> saves;  ///< The whole bonus.
  int death_save = 0;           ///< Bonus on death saves, as from diamond soul.
  int medicine = 0;             ///< The whole bonus on Wisdom (Medicine).
  bool proficient_in_medicine = false;
  int escape = 0;  ///< The better of Athletics and Acrobatics.
  bool heavy_armor = false;
  bool metal_armor = false;
  HitDice hit_dice;
  int hit_die_times = 1;     ///< Multiplies what a hit die heals.
  int least_death_save = 0;  ///< A lower face counts as this one.
  int regeneration_die = 0;  ///< Sides of the die that it regains every ten minutes.

  DamageTypes resistances;
  DamageTypes immunities;
  DamageTypes vulnerabilities;
  DamageTypes absorbs;  ///< Heals by that damage instead.
  DamageTypes stops_regeneration;
  Conditions conditions;  ///< Always on, as an invisible stalker's.
  Conditions condition_immunities;
  Conditions aura_immunities;    ///< Shared with its rank, as aura of courage.
  Conditions advantage_against;  ///< On saves; `poisoned` covers poison damage too.
  Abilities advantage_on;        ///< On saves, as danger sense.
  Abilities advantage_on_magic;  ///< On saves against magic, as gnome cunning.
  int regurgitate_dc = 10;

  Traits traits;
  EnumMap<Trait, std::int16_t> trait_amounts;
  EnumMap<Trait, PoolId> trait_pools;

  std::vector<Pool> pools = std::vector<Pool>(kFirstFeaturePool);  ///< By PoolId; at most kMaxPools.
  std::vector<Action> actions;
  std::vector<Band> companions;  ///< They come to each fight that it stands in.
  Triggers triggers;
  std::vector<std::string> counters;  ///< That its triggers keep.

  Playbook playbook;  ///< Made by `prepare`.

  [[nodiscard]] bool has(Trait trait) const { return traits.has(trait); }
};

/// Finishes a profile for play: settles which damage is nonmagical, and works out the playbook.
std::shared_ptr<const Profile> prepare(Profile profile);

}  // namespace respite
