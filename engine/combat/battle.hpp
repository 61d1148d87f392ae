// The state of one fight, shared by the files in this folder.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/combat/fight.hpp"

namespace respite {

inline constexpr int kMaxCombatants = kMaxPartySize + kMaxFoes;
static_assert(kMaxCombatants < 255, "a combatant's index is one byte");

/// The place in the order of a character who was dead before the fight began.
inline constexpr std::uint8_t kNoPlace = 255;

/// A list of creatures in a fight. It has its own room, since one blow can set off another.
class CreatureList {
 public:
  void add(Creature* creature) { room_[size_++] = creature; }
  void remove(const Creature* creature) {
    Creature* moved = room_[--size_];
    for (int place = size_; moved != creature;) moved = std::exchange(room_[--place], moved);
  }
  void resize(int size) { size_ = size; }
  void keep(int most) { size_ = std::min(size_, most); }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Creature* front() const { return room_[0]; }
  Creature*& operator[](int place) { return room_[place]; }
  Creature* operator[](int place) const { return room_[place]; }
  Creature** begin() { return room_.data(); }
  Creature** end() { return room_.data() + size_; }
  [[nodiscard]] Creature* const* begin() const { return room_.data(); }
  [[nodiscard]] Creature* const* end() const { return room_.data() + size_; }

 private:
  int size_ = 0;
  std::array<Creature*, kMaxCombatants> room_;
};

struct Side {
  Side* opponents = nullptr;
  std::span<Creature> members;
  Ledger::Attacks attacks;     ///< In this fight.
  SpecialRules special_rules;  ///< Of all its turns and attacks.
  EnumSet<Timing> timings;     ///< At which any member can act.
  bool guarded = false;        ///< Some member can parry for the others.
  bool hard_to_hurt = false;   ///< Some member is immune to some damage, or to spells.
  int blasted_at = 0;          ///< `Battle::now` when an area first caught it; 0 if none has.
  CreatureTypes types;
  int strength_at_start = 0;  ///< How many stood.
  int max_hp = 0;             ///< Of those together.
  int front = 0;              ///< How many of the standing are in the front rank.
  CreatureList standing{};    ///< Up, still there and not petrified, in the order listed.

  [[nodiscard]] int count() const { return standing.size(); }
  [[nodiscard]] bool has_fallen() const { return count() < strength_at_start; }
};

inline const Action kNoAction;

/// An effect that is still on its target, or a pool that its source has unlocked.
struct Lingering {
  Creature* source = nullptr;  ///< Null once it has ended.
  Creature* target = nullptr;
  const Action* action = nullptr;
  const Effect* effect = nullptr;  ///< Null for an unlocked pool.
  Conditions conditions;           ///< Those that took hold.
  int last_round = 0;              ///< It ends with its source's turn in this round; 0 for no limit.
  bool worsened = false;
  bool shrugged_off = false;  ///< It does nothing but keep the same effect away.

  [[nodiscard]] std::string_view name() const { return effect != nullptr ? effect->name : action->name; }
  /// A trigger has no action, and its subject stands in as the source.
  [[nodiscard]] bool by_a_rule() const { return action == &kNoAction; }
  [[nodiscard]] bool ends_by(Ending ending) const {
    return effect != nullptr && !shrugged_off && !worsened && effect->duration.endings.has(ending);
  }
};

/// What is forgotten when a turn ends.
struct Turn {
  EnumMap<Reach, Creature*> targets;  ///< It keeps to a foe while that one stands.
  Creature* hacked = nullptr;         ///< A hydra or swallower that is counting this turn's damage.
  int hacked_for = 0;
  std::uint32_t riders_used = 0;
  int gap = 0;           ///< Feet to the nearest foe, once it has moved.
  int range = kMaxFeet;  ///< Of the strike that is being aimed.
  bool closed = false;   ///< It moved into melee.
  bool holds_ground = false;
  bool attacked = false;
  bool killed = false;
  bool bonus_action_used = false;
  bool cast_with_bonus_action = false;  ///< Leaves only a cantrip for the action.
  bool cast_with_action = false;        ///< A levelled spell, which rules out one as a bonus action.
};

/// What a character may spend in this fight.
struct Ration {
  std::array<std::uint8_t, kMaxPools> reserve{};
  int slot_levels = 0;
  bool saves_the_best = false;  ///< Its last slot of the highest level, for a harder fight.
  PoolMask exhausted = 0;       ///< Pools of which it has spent this fight's share.
  PoolMask kept = 0;            ///< For healing, however the fight goes.
};

struct Battle {
  explicit Battle(World& fought_in) : world(fought_in) {
    sides[0].opponents = &sides[1];
    sides[1].opponents = sides.data();
  }
  Battle(const Battle&) = delete;
  Battle& operator=(const Battle&) = delete;

  std::array<Side, 2> sides;  ///< The party, then its foes.
  World& world;
  Turn turn;
  int round = 0;
  int acting = 0;             ///< The place in the order whose turn it is.
  bool over = false;          ///< One side has nobody standing.
  bool desperate = false;     ///< The party has stopped rationing.
  bool second_turns = false;  ///< A thief takes two turns in the first round.
  bool obstructed = false;    ///< Somebody may be out of somebody's reach.
  bool apart = false;         ///< Distances matter: the sides have not met yet, or have parted.
  int stride = 0;             ///< If the party keeps away: the most feet from which a foe can get at it.
  bool stymied = false;       ///< A character has found no way to hurt a foe.
  bool retreating = false;
  bool called_off = false;  ///< Neither side can win.

  std::vector<Creature> foes;
  CreatureList order{};
  std::vector<Lingering> lingering;
  std::vector<Ration> rations;  ///< By member.

  /// Counts the turns of the fight, so that a round is `order.size()` of them.
  [[nodiscard]] int now() const { return round * order.size() + acting; }
  /// Turns until the creature's next.
  [[nodiscard]] int turns_until(const Creature& creature) const {
    return creature.fight.place - acting + (creature.fight.place > acting ? 0 : order.size());
  }
  void obstruct() {
    obstructed = true;
    for (Side& side : sides) side.special_rules |= {SpecialRule::targeting, SpecialRule::choice};
  }
  void part() {
    apart = true;
    for (Side& side : sides) side.special_rules |= {SpecialRule::targeting, SpecialRule::manoeuvre};
  }
  Side& party() { return sides[0]; }
};

inline Side& allies_of(const Creature& creature) { return *creature.fight.side; }
inline Side& foes_of(const Creature& creature) { return *creature.fight.side->opponents; }
inline bool in_party(const Creature& creature) { return creature.rules != nullptr; }
inline bool in_front(const Creature& creature) { return creature.true_form->rank == Rank::front; }

/// Feet between two foes; 0 in melee, and whenever the sides are not apart.
inline int gap_between(const Creature& one, const Creature& other) {
  return std::max(-(one.fight.advanced + other.fight.advanced), 0);
}

/// Asleep, entranced or turned: out of the fight until something hurts it.
inline bool is_dormant(const Creature& creature) {
  return creature.conditions.has_any({Condition::asleep, Condition::incapacitated});
}

inline bool can_react(const Creature& creature) {
  constexpr Conditions kTooSlow{Condition::surprised, Condition::slowed, Condition::reeling,
                                Condition::confused, Condition::raving};
  return !creature.fight.reacted && creature.can_act() && !creature.conditions.has_any(kTooSlow);
}

}  // namespace respite
