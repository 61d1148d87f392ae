// The state that a character or monster is in. It is plain data: a fresh one is a copy.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "engine/creature/harm_rules.hpp"
#include "engine/creature/profile.hpp"

namespace respite {

RESPITE_NAMED_ENUM(Life, up, dying, stable, dead)

// clang-format off
RESPITE_NAMED_ENUM(Cause,
    none,
    massive_damage,     // one blow of at least the maximum, past 0
    leftover_damage,    // the scar from the drop took the last of the maximum
    failed_saves,
    struck_while_down,
    exhaustion,
    drained,            // maximum or ability score
    slain_outright,     // a power word, disintegration
    defeat,             // killed where they lay
    ailment,
    house_rule)         // a trigger of the designer's own
// clang-format on

/// What has happened to a character so far in the trial.
struct Record {
  const Profile* felled_by = nullptr;  ///< Whoever last dropped or struck it at 0 hp; null for a hazard.
  std::uint32_t turns_down = 0;        ///< In fights.
  std::uint16_t drops = 0;
  std::uint16_t deaths = 0;
};

/// A condition that outlasts the fight that caused it.
struct LastingCondition {
  static constexpr std::uint16_t kUntilCured = 0xffff;
  static constexpr std::uint16_t kUntilLongRest = kUntilCured - 1;
  std::uint16_t minutes = 0;  ///< 0 for an empty place.
  Condition condition{};
  std::uint8_t unused = 0;
};

RESPITE_NAMED_ENUM(Allegiance, party, foes)

/// A creature's place among the world's combatants. Not a plain byte, a write to which might change anything.
enum class CreatureId : std::uint8_t {};

struct Side;

/// Where to look among the effects of a fight: a bit for each place, counting round again after the last.
using EffectMask = std::uint32_t;
inline constexpr std::size_t kEffectBits = 32;

/// What matters only until the fight ends.
struct FightState {
  Side* side = nullptr;
  EffectMask effects_on = 0;
  EffectMask effects_from = 0;

  // From the effects that linger on it.
  Conditions conditions;
  DamageTypes resistances;
  std::int8_t ac = 0;
  std::int8_t weapon_damage = 0;
  std::int8_t weapon_to_hit = 0;
  bool concentrating = false;
  bool minds_turns = false;  ///< One of them does something as its turn starts or ends.
  bool minds_damage = false;
  bool minds_attacks = false;

  std::uint8_t number = 0;  ///< Tells monsters of one name apart; 0 if there is only one.
  std::uint8_t legendary_actions = 0;
  std::uint8_t inspiration = 0;
  std::uint8_t heads_severed = 0;
  std::int8_t heads_gained = 0;
  bool standing = false;
  std::uint8_t place = 0;  ///< In the order of initiative.
  bool prone : 1 = false;
  bool caught_unawares : 1 = false;
  bool surprised : 1 = false;   ///< It has yet to lose a turn for that.
  bool cauterised : 1 = false;  ///< No heads grow back this turn.
  bool reacted : 1 = false;
  bool reckless : 1 = false;  ///< Until its next turn.
  bool dodging : 1 = false;   ///< Likewise.
  bool gone : 1 = false;      ///< It has run, or been carried, out of the fight.
  bool companion : 1 = false;
  std::uint8_t splittings : 3 = 0;  ///< Each has made it a size smaller.

  std::int16_t advanced = 0;  ///< Feet towards its foes from where the sides would meet.
  std::uint8_t turns_fled = 0;
  std::uint8_t burden = 0;  ///< 1 more than the index of the member that it carries.
  std::uint8_t master = 0;  ///< 1 more than the index of whoever summoned it, or has it as a companion.

  /// False if no effect is on it or from it.
  [[nodiscard]] bool entangled() const { return (effects_on | effects_from) != 0; }
};

struct Creature {
  /// An empty place among the combatants.
  Creature() = default;
  /// Unhurt and rested. With `harm_rules` it is a character. Both must outlive the creature.
  explicit Creature(const Profile& original, const HarmRules* harm_rules = nullptr);

  const Profile* profile = nullptr;  ///< The shape it is in; outside a fight, always its own.
  const Profile* true_form = nullptr;
  const HarmRules* rules = nullptr;  ///< Only a character has them.

  int hp = 0;
  int temp_hp = 0;
  int form_hp = 0;  ///< Of a borrowed shape; lost before its own.
  Life life = Life::up;
  std::uint8_t successes = 0;
  std::uint8_t failures = 0;
  bool wounded = false;  ///< Took damage; resting clears it.

  // Worked out by `refresh` from the rest.
  Conditions conditions;
  int max_hp = 0;
  Cues cues;  ///< That any trigger of its own or of its rules waits for.
  DamageTypes resistances;
  DamageTypes noted_damage;  ///< Types that do anything but take their amount in hit points.
  std::int16_t ac = 0;
  std::int16_t d20_penalty = 0;
  SpecialRules special_rules;  ///< Of its own turns and attacks.
  SpecialRules special_rules_as_target;

  CreatureId id{};
  Allegiance allegiance = Allegiance::foes;

  FightState fight;

  PoolMask pools_left = 0;  ///< Kept in step with `uses` by `set_uses`.
  std::array<std::uint8_t, kMaxPools> uses{};
  std::array<std::uint8_t, kMaxOwnCounters> own_counts{};
  HitDice hit_dice;
  std::uint8_t temp_hit_dice = 0;  ///< Of its largest size.
  std::uint8_t exhaustion = 0;

  int scars = 0;                                 ///< Maximum lost with no end of its own, as by dying.
  int drained = 0;                               ///< Maximum lost until a long rest.
  int withered = 0;                              ///< Maximum lost until an ailment ends.
  int max_bonus = 0;                             ///< Until a long rest.
  EnumMap<Ability, std::uint8_t> ability_drain;  ///< Until a short or long rest.
  EnumMap<Ability, std::uint8_t> ability_loss;   ///< With no end of its own.
  AilmentMask ailments = 0;                      ///< A fight only sets bits.
  Conditions ailing;                             ///< What its ailments impose.
  Conditions burdened;                           ///< What the rule set's counters impose,
  EnumMap<Penalty, std::int32_t> penalties;      ///< and what they cost.
  Conditions daily;                              ///< Boons that last until the night.
  std::array<LastingCondition, 4> lasting_conditions{};
  std::int8_t daily_ac = 0;
  std::uint8_t ordeal = 0;  ///< Penalty from being raised.
  bool surged : 1 = false;  ///< Since the last rest.
  /// Slots of the level of its pact slots that are spent, and do not come back with them.
  std::uint8_t slots_gone : 4 = 0;
  Comforts comforts;          ///< The best that actions have given it; resting clears them.
  Cause cause = Cause::none;  ///< Of its latest death.
  bool left_behind = false;   ///< Its body lies where the party fled from; the camp clears this.

  Record record;

  /// A member of the party, with rules, a sheet and a record. Any other creature is a monster, on whichever
  /// side.
  [[nodiscard]] bool is_character() const { return rules != nullptr; }
  [[nodiscard]] bool sides_with_party() const { return allegiance == Allegiance::party; }
  [[nodiscard]] bool is_summoned() const { return fight.master != 0; }
  [[nodiscard]] bool dies_at_zero() const { return !is_character() && !has(Trait::regenerates_from_zero); }
  [[nodiscard]] bool in_fight() const { return fight.side != nullptr; }
  /// Among the world's combatants, and so for a character its position in the party.
  [[nodiscard]] std::size_t index() const { return static_cast<std::size_t>(id); }

  [[nodiscard]] bool alive() const { return life != Life::dead; }
  [[nodiscard]] bool up() const { return life == Life::up; }
  [[nodiscard]] bool can_act() const { return up() && !conditions.has_any(kIncapacitating); }
  [[nodiscard]] bool can_cast() const {
    return !conditions.has_any({Condition::silenced, Condition::raging});
  }
  [[nodiscard]] bool has(Condition condition) const { return conditions.has(condition); }
  [[nodiscard]] bool has(Trait trait) const { return profile->has(trait); }
  [[nodiscard]] bool bloodied() const { return hp * 2 <= max_hp; }
  [[nodiscard]] int missing_hp() const { return max_hp - hp; }
  [[nodiscard]] int amount(Trait trait) const { return profile->trait_amounts[trait]; }

  /// The maximum before exhaustion halves it. At 0 the creature dies.
  [[nodiscard]] int full_max_hp() const {
    return true_form->hp + max_bonus - scars - drained - withered - penalties[Penalty::maximum];
  }
  [[nodiscard]] int score(Ability ability) const {
    return profile->scores[ability] - ability_drain[ability] - ability_loss[ability];
  }
  /// How far draining has lowered the ability's modifier.
  [[nodiscard]] int sapped(Ability ability) const {
    return modifier(profile->scores[ability]) - modifier(score(ability));
  }

  /// In `own_counts`. A borrowed shape counts from the other end, so as to leave its wearer's alone.
  [[nodiscard]] std::size_t place_of_own(std::size_t counter) const {
    return profile == true_form ? counter - kMaxCounters : kMaxCounters + kMaxOwnCounters - 1 - counter;
  }

  void set_uses(PoolId pool, int left) {
    uses[pool] = static_cast<std::uint8_t>(left);
    pools_left = (pools_left & ~(PoolMask{1} << pool)) | static_cast<PoolMask>(left > 0) << pool;
  }
  /// Spends a use of a trait that has a pool, if it has the trait and a use left.
  bool use(Trait trait);
  [[nodiscard]] bool can_afford(const Action& action) const;
  void pay_for(const Action& action);

  /// Works out the derived values again, and keeps hit points within the maximum.
  void refresh();
  void impose(Conditions lasting, int minutes);
  void cure(Conditions cured);
  /// Spends its death ward, if it has one.
  bool use_death_ward();
  /// Lets lasting conditions wear off.
  void pass_time(int minutes);
  /// Ends aid, mage armor and the like. A bonus that expires leaves a maximum of at least 1.
  void end_daily_boons();
  /// Shrinks its losses, those that would end soonest first, until the maximum is at least 1.
  void keep_a_maximum();
};

/// 0 for one who is not dying.
inline int nearness_to_death(const Creature& creature) {
  return creature.life == Life::dying ? 1 + creature.failures : 0;
}

/// So many copies of a fresh monster.
struct FoeGroup {
  const Creature* monster = nullptr;
  int count = 1;
};

static_assert(std::is_trivially_copyable_v<Creature>);
static_assert(sizeof(Creature) <= 304, "every fight and every trial copies these");

}  // namespace respite
