// What an attack, spell or feature does to one target. Every part is optional, and parts combine.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/vocabulary.hpp"
#include "engine/dice/amount.hpp"
#include "engine/dice/roll.hpp"

namespace respite {

struct Profile;

struct Damage {
  Roll roll;
  DamageType type = DamageType::untyped;
  bool operator==(const Damage&) const = default;
};

struct Save {
  Ability ability = Ability::dexterity;
  int dc = 10;
  bool half = false;  ///< A success takes half the damage. Otherwise a success avoids everything.
  bool operator==(const Save&) const = default;
};

// clang-format off
RESPITE_NAMED_ENUM(Ending,
    save,             // the target repeats the save at the end of each of its turns
    damage,           // the target takes damage
    save_on_damage,   // the target repeats the save when it takes damage
    escape,           // the source is incapacitated, or the target spends an action and beats `escape_dc`
    source_falls,     // the source drops to 0 hp
    source_turn,      // the source's next turn starts
    target_falls,     // the target drops to 0 hp
    target_turn,      // the target's turn ends
    attacks,          // the target makes an attack roll
    attacked,         // the target is attacked
    healed,           // the target is healed by an action
    long_rest,        // lasts all day; for boons such as mage armor and death ward
    cure)             // outlasts the fight until something cures it, as petrification
// clang-format on

/// How long the lingering parts of an effect last: to the first ending, or else to the end of the fight.
struct Duration {
  EnumSet<Ending> endings;
  int rounds = 0;   ///< 1 ends with the source's next turn, 10 is a minute. 0 sets no limit.
  int minutes = 0;  ///< Above 0, conditions still on the target when the fight ends stay this long.
  int escape_dc = 10;
  bool operator==(const Duration&) const = default;
};

/// Whom an effect works on.
struct Susceptible {
  CreatureTypes only;  ///< Empty for every type.
  CreatureTypes never;
  Conditions with;           ///< The target has one of these already, if any are named.
  bool in_metal = false;     ///< The target wears metal armor.
  bool approaching = false;  ///< The target is on foot, and has yet to come to blows.
  Conditions unless_immune;  ///< The target is immune to none of these.
  Size up_to_size = Size::gargantuan;
  float up_to_challenge = 30;
  int up_to_hp = kMaxHitPoints;  ///< As a power word.
  int over_hp = -1;
  Roll hp_pool;  ///< As sleep: rolled once, and spent on the targets with fewest hit points.
  bool operator==(const Susceptible&) const = default;
};

// clang-format off
RESPITE_NAMED_ENUM(Knack,
    drains_max,       // the maximum falls by the hit's necrotic damage (or else the effect's, or all) until a long rest
    scars_max,        // the same, but it lasts like a scar from dying
    feeds,            // the user regains that many hit points
    feeds_half,
    kills,
    drops,            // to 0 hp, with no leftover
    kills_at_zero,    // a target that this hit leaves at 0 hp dies
    stable_at_zero,   // a target that this hit leaves at 0 hp is stable; `conditions` apply only then
    once,             // a target that saves, or recovers, is immune for the rest of the fight
    once_for_all,     // with `once`: immune to it from every creature of that kind
    same_save,        // the save made against the effect before it stands for this one too
    on_miss,          // it follows an attack that misses, in place of one that hits
    if_it_helps,      // its user knocks the target prone only if that helps its side
    ally_frees,       // an ally may spend an action on the escape, and takes the effect's `damage` in trying
    tires_after,      // `exhaustion` comes when the effect ends
    bad_failure,      // failing the save by 5 or more brings `worsens_to` at once
    keeps_saving,     // the save is still repeated once the effect has worsened
    reels,            // a distant target is drawn 25 feet nearer
    occupies,         // the user does nothing else while it lasts
    saves_later,      // it takes hold with no save; the save only ends it
    encloses,         // its banishment is a wall around the target
    dispels,          // ends the spells on one creature; `guard` is the bonus on the check against a higher level
    escapes,          // takes the user out of a hold, or 30 feet from a fight that it is running from
    rests,            // between fights, its healing brings the benefits of a short rest
    stabilises,
    shares_healing,   // `healing` is one total, divided among the targets
    heals_from_pool,  // heals what is missing, at one use of the action's first pool for each hit point
    heals_to_half,    // heals nobody past half their maximum
    restores,         // greater restoration: one of petrification, loss of maximum, ability loss, exhaustion
    cures_one)        // ends one of `cures`, not all
// clang-format on

/// When ongoing damage comes.
RESPITE_NAMED_ENUM(Tick, turn_start, turn_end, source_turn)

inline constexpr int kMaxAilments = 48;
/// One bit for each ailment.
using AilmentMask = std::uint64_t;

// clang-format off
/// What a formula's amount can do to a creature, in the order in which one effect does it. The names are keys in files.
RESPITE_NAMED_ENUM(Verb,
    set, add, remove,                    // a counter
    damage, hang_on, scar, drain_maximum,
    wither,                              // maximum, until an ailment ends
    exhaustion, failures,
    lose_dice, lose_slot_levels, lose_features,
    mend_scars, ease_exhaustion, clear_failures,
    recover_dice, temporary_dice, healing, spend_dice, temp_hp,
    regain_slot_levels, regain_slots, regain_features)

/// What a rest gives.
RESPITE_NAMED_ENUM(Benefit, hit_points, recover_dice, spend_dice, exhaustion, slots, features, all)
// clang-format on

struct Change {
  Verb verb = Verb::damage;
  Amount amount;
  std::uint8_t counter = 0;
  DamageType type = DamageType::untyped;
  bool operator==(const Change&) const = default;
};

/// So many of a monster, in another creature's service.
struct Band {
  std::shared_ptr<const Profile> monster;
  int count = 1;
  bool operator==(const Band&) const = default;
};

struct Effect {
  Susceptible susceptible;
  int chance = 100;  ///< Percent; stands in for a contest that has no save, such as hiding.
  std::optional<Save> save;
  EnumSet<Knack> knacks;

  // At once.
  std::vector<Damage> damage;
  int exhaustion = 0;
  int push = 0;        ///< Feet.
  int forgoes = 0;     ///< Dice of its rider's damage that are given up for it.
  Roll ability_drain;  ///< Until the next short or long rest. A score of 0 kills.
  Ability drained_ability = Ability::strength;
  std::optional<std::uint8_t> ailment;  ///< Index among the run's ailments; it takes hold after the fight.

  Roll healing;
  Roll temp_hp;
  Roll max_bonus;          ///< Raises maximum and hit points until the next long rest, as aid.
  Conditions cures;        ///< `poisoned`, `diseased` and `cursed` also end ailments of that kind.
  int revives_within = 0;  ///< Minutes since death. The target returns with `healing`, or 1 hp.
  int ordeal = 0;          ///< The penalty that being raised leaves; it falls by 1 each long rest.
  int inspiration = 0;     ///< Sides of a die that the target may add to one attack roll or save.

  std::vector<Change> changes;
  AilmentMask ends_ailments = 0;
  EnumSet<Benefit> withholds;  ///< From the target's next rest.

  // Lingering.
  Duration duration;
  Conditions conditions;
  Conditions worsens_to;  ///< Added when the repeated save fails, and then lasts `minutes`, or until cured.
  Conditions immunities;
  int ac = 0;
  int weapon_damage = 0;  ///< Added to the target's melee weapon hits, as rage.
  int weapon_to_hit = 0;  ///< Added to its attack rolls with them.
  DamageTypes resistances;
  std::vector<Damage> ongoing;
  Tick ongoing_at = Tick::turn_start;   ///< Of each of the target's turns, or the start of the source's.
  std::shared_ptr<const Profile> form;  ///< Wild shape and polymorph.
  std::vector<Band> summons;  ///< They join the source's side, and the effect lingers on each of them.

  std::string label;  ///< For one that a mastery or a feature adds to a strike of another name.

  // Set by `prepare`.
  std::string_view name;  ///< Its strike's, or else its action's.
  bool magical = false;
  const Effect* original = nullptr;  ///< The same for its copies, in multiattacks and with other slots.

  [[nodiscard]] bool lingers() const {
    return !conditions.empty() || ac != 0 || weapon_damage != 0 || !resistances.empty() || !ongoing.empty() ||
           form != nullptr || !immunities.empty() || weapon_to_hit != 0 || !summons.empty();
  }
  /// Whether its user may do without it.
  [[nodiscard]] bool is_optional() const { return push > 0 || forgoes > 0 || knacks.has(Knack::if_it_helps); }
  [[nodiscard]] bool outlasts_fights() const {
    return duration.minutes > 0 || duration.endings.has_any({Ending::cure, Ending::long_rest});
  }
  bool operator==(const Effect&) const = default;
};

}  // namespace respite
