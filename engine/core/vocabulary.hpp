// The words of the game.
#pragma once

#include "engine/core/enum_set.hpp"
#include "engine/core/named_enum.hpp"

namespace respite {

inline constexpr int kMaxLevel = 20;
inline constexpr int kMaxSpellLevel = 9;
inline constexpr int kMaxHitPoints = 1'000'000;
inline constexpr int kMaxPartySize = 50;
inline constexpr int kMaxFoes = 200;
inline constexpr int kMaxRestKinds = 8;
inline constexpr int kMaxFeet = 1000;

RESPITE_NAMED_ENUM(Edition, of_2014, of_2024)
constexpr int year_of(Edition edition) { return edition == Edition::of_2014 ? 2014 : 2024; }

RESPITE_NAMED_ENUM(Ability, strength, dexterity, constitution, intelligence, wisdom, charisma)
using Abilities = EnumSet<Ability>;

constexpr int modifier(int score) { return score / 2 - 5; }
constexpr int proficiency_bonus(int level) { return 2 + (level - 1) / 4; }

// Nothing resists `untyped`. A creature that resists `slashing` also resists `nonmagical_slashing`.
RESPITE_NAMED_ENUM(DamageType, untyped, acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing,
                   poison, psychic, radiant, slashing, thunder, nonmagical_bludgeoning, nonmagical_piercing,
                   nonmagical_slashing)
using DamageTypes = EnumSet<DamageType>;

/// What the type is when no magic deals it.
constexpr DamageType nonmagical(DamageType type) {
  switch (type) {
    case DamageType::bludgeoning: return DamageType::nonmagical_bludgeoning;
    case DamageType::piercing: return DamageType::nonmagical_piercing;
    case DamageType::slashing: return DamageType::nonmagical_slashing;
    default: return type;
  }
}

RESPITE_NAMED_ENUM(CreatureType, humanoid, aberration, beast, celestial, construct, dragon, elemental, fey,
                   fiend, giant, monstrosity, ooze, plant, undead)
using CreatureTypes = EnumSet<CreatureType>;
inline constexpr CreatureTypes kOtherworldly{CreatureType::aberration, CreatureType::celestial,
                                             CreatureType::elemental,  CreatureType::fey,
                                             CreatureType::fiend,      CreatureType::undead};

RESPITE_NAMED_ENUM(Size, tiny, small, medium, large, huge, gargantuan)

// There is no map. Melee happens between the front ranks, and the back rank is behind them.
RESPITE_NAMED_ENUM(Rank, front, back)

// clang-format off
RESPITE_NAMED_ENUM(Condition,
    // The conditions of the rules.
    blinded, charmed, deafened, frightened, grappled, incapacitated, invisible, paralyzed, petrified, poisoned,
    prone, restrained, stunned, unconscious, exhausted,
    // States that spells and features cause, each named for what it does.
    diseased,      // nothing by itself; for immunities and cures
    cursed,        // nothing by itself; for cures
    asleep,        // unconscious, by magic that elves ignore
    blessed,       // +1d4 on attack rolls and saves
    baned,         // -1d4 on attack rolls and saves
    emboldened,    // advantage on attack rolls
    hindered,      // disadvantage on attack rolls
    exposed,       // attacks against it have advantage
    obscured,      // attacks against it have disadvantage, but for those with blindsight
    shielded,      // attacks against it have disadvantage
    resolute,      // advantage on saves
    faltering,     // disadvantage on saves
    weary,         // disadvantage on ability checks
    enfeebled,     // its weapons deal half damage
    vexed,         // the next attack against it by whoever caused this has advantage
    wary,          // once an attack hits it, the rest of that turn's have disadvantage
    hobbled,       // 10 feet off its speed
    kindled,       // +1 on the DCs of its spells, and advantage on their attack rolls
    hasted,        // one more weapon attack, advantage on Dexterity saves
    slowed,        // one attack a turn; no bonus action or reaction
    reeling,       // no reaction
    confused,      // loses 8 turns in 10; on 2 of them it attacks a random creature
    dominated,     // attacks its own side
    silenced,      // casts no spell
    banished,      // out of the fight, for now
    swallowed,     // can reach only its swallower, and nobody else can reach it
    surprised,     // loses its first turn
    raging,        // advantage on Strength saves; allows relentless rage
    death_warded,  // the next drop leaves 1 hp instead
    hopeful,       // healing is at its most; advantage on Wisdom and death saves
    vital,         // its maximum cannot be reduced; at 0 hp it regains 1 as its turn starts
    feasted,       // immune to poison and fright; advantage on Wisdom saves
    fortified,     // immune to being poisoned and to fright; resists poison
    sheltered,     // whoever would strike it must save, or else turn on another
    warded,        // the otherworldly attack it with disadvantage, and cannot charm or frighten it
    bonded,        // +1 on saves; the source takes whatever damage it does
    unhealable,    // regains no hit points
    doomed,        // lost on dropping to 0 hp, as to a lycanthrope's curse
    wasting,       // hit dice heal half
    burning,       // alight; it does not catch fire again until it is put out
    weakened,      // disadvantage on attack rolls and saves that use Strength
    raving,        // loses its turn; on 2 turns in 8 it attacks a random creature
    dodging,       // attacks against it have disadvantage; advantage on Dexterity saves
    sapped)        // an ability score is reduced; set by the engine
// clang-format on
using Conditions = EnumSet<Condition>;

/// No actions or reactions.
inline constexpr Conditions kIncapacitating{
    Condition::incapacitated, Condition::paralyzed, Condition::petrified, Condition::stunned,
    Condition::unconscious,   Condition::asleep,    Condition::banished};

/// Attacked with advantage, and fails Strength and Dexterity saves.
inline constexpr Conditions kDefenceless{Condition::paralyzed, Condition::petrified, Condition::stunned,
                                         Condition::unconscious, Condition::asleep};

/// Advantage and disadvantage. Having both is having neither.
struct Edge {
  bool advantage = false;
  bool disadvantage = false;
  bool forgone = false;  ///< Advantage was given up, for a rider that needs that.

  [[nodiscard]] bool favours() const { return advantage && !disadvantage; }
  [[nodiscard]] bool hinders() const { return disadvantage && !advantage; }
};

RESPITE_NAMED_ENUM(Surprise, nobody, party, foes)
/// `failed`: the foes were beaten, but too late or at a price that the fight forbade.
RESPITE_NAMED_ENUM(FightResult, won, fled, defeated, stalemate, failed)

/// What a rest is to the features, spells and effects that speak of short and long rests.
RESPITE_NAMED_ENUM(RestRole, none, short_, long_)

/// What recovery points buy, in the order in which a character saves up for it.
RESPITE_NAMED_ENUM(Purchase, exhaustion, ailment, ability, maximum)

/// A speed of 0.
inline constexpr Conditions kImmobile =
    kIncapacitating | Conditions{Condition::grappled, Condition::restrained};

/// Any hit from within 5 feet is critical.
inline constexpr Conditions kHelpless{Condition::paralyzed, Condition::unconscious, Condition::asleep};

}  // namespace respite
