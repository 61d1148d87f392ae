// The state of one fight.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

#include "engine/battle/creature_list.hpp"
#include "engine/battle/encounter.hpp"
#include "engine/battle/lingering_list.hpp"
#include "engine/world/world.hpp"

namespace respite {

/// The place in the order of a character who was dead before the fight began.
inline constexpr std::uint8_t kNoPlace = 255;

inline constexpr int kInitiativeBlock = 8;

struct Side {
  explicit Side(Combatants& combatants) : standing(combatants), listed(combatants) {}

  Side* opponents = nullptr;
  Creature* first_foe = nullptr;  ///< The first of them who stands, while any does.

  Ledger::Attacks attacks;     ///< In this fight.
  SpecialRules special_rules;  ///< Of all its turns and attacks.
  EnumSet<Timing> timings;     ///< At which any member can act.
  bool guarded = false;        ///< Some member can parry for the others.
  bool hard_to_hurt = false;   ///< Some member is immune to some damage, or to spells.
  bool has_morale = false;     ///< Some member may lose heart.
  int blasted_at = 0;          ///< `Battle::now` when an area first caught it; 0 if none has.
  CreatureTypes types;
  int strength_at_start = 0;  ///< How many stood, and how many have joined since; followers aside.
  int max_hp = 0;             ///< Of those together.
  int followers = 0;          ///< How many of the standing are monsters that fight for the party.
  int front = 0;              ///< How many of the standing are in the front rank.
  CreatureList standing;      ///< Up, still there and not petrified, in the order listed.
  CreatureList listed;        ///< All, in whatever state.

  [[nodiscard]] CreatureList::References members() const { return listed.references(); }
  [[nodiscard]] int count() const { return standing.size(); }
  [[nodiscard]] int strength() const { return count() - followers; }
  [[nodiscard]] bool has_fallen() const { return strength() < strength_at_start; }
};

/// What is forgotten when a turn ends.
struct Turn {
  EnumMap<Reach, Creature*> targets;     ///< It keeps to a foe while that one stands.
  Creature* hacked = nullptr;            ///< A hydra or swallower that is counting this turn's damage.
  const Creature* forewarned = nullptr;  ///< One who is wary, and has been hit.
  int hacked_for = 0;
  std::uint32_t riders_used = 0;
  int gap = 0;           ///< Feet to the nearest foe, once it has moved.
  int range = kMaxFeet;  ///< Of the strike that is being aimed.
  bool closed = false;   ///< It moved into melee.
  bool moved = false;
  bool stood_up = false;
  bool cleaved = false;
  bool nicked = false;
  bool forwent_advantage = false;
  bool holds_ground = false;
  bool attacked = false;
  bool killed = false;
  bool hit_bloodied = false;
  bool savaged = false;  ///< A savage attacker has had its second roll.
  bool bonus_action_used = false;
  bool cast_with_bonus_action = false;  ///< A spell that `limits_the_action`.
  bool cast_with_action = false;        ///< A spell that `is_limited`.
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
  explicit Battle(World& fought_in)
      : sides{Side(fought_in.combatants), Side(fought_in.combatants)},
        world(fought_in),
        order(fought_in.combatants) {
    sides[0].opponents = &sides[1];
    sides[1].opponents = sides.data();
  }
  Battle(const Battle&) = delete;
  Battle& operator=(const Battle&) = delete;

  std::array<Side, 2> sides;  ///< The party, then its foes.
  World& world;
  Turn turn;
  int minute = 0;  ///< Of the trial, when it began.
  int round = 0;
  int acting = 0;             ///< The place in the order whose turn it is.
  bool over = false;          ///< One side has nobody standing.
  bool desperate = false;     ///< The party has stopped rationing.
  bool second_turns = false;  ///< A thief takes two turns in the first round.
  bool has_masters = false;   ///< Somebody has companions.
  bool obstructed = false;    ///< Somebody may be out of somebody's reach.
  bool apart = false;         ///< Distances matter: the sides have not met yet, or have parted.
  int stride = 0;             ///< If the party keeps away: the most feet from which a foe can get at it.
  bool stymied = false;       ///< A character has found no way to hurt a foe.
  bool help_called = false;   ///< An effect that a friend could end has been on one of the party's side.
  bool retreating = false;
  bool called_off = false;  ///< Neither side can win.
  bool achieved = false;    ///< The plot has ended the fight in the party's favour.
  bool failed = false;      ///< The plot has ruled a win out.
  int rounds_ended = 0;
  TwistMask twists_left = 0;
  Encounter encounter;  ///< Kept only if it has a plot.

  CreatureList order;
  LingeringList lingering;
  std::array<Ration, kMaxPartySize> rations;  ///< By member.
  /// Of those in the order, as they were rolled, and with their ties broken. The rest is room to count in
  /// blocks.
  std::array<int, kMaxCombatants + kInitiativeBlock> initiatives{};

  /// Rises with each turn of the fight.
  [[nodiscard]] int now() const { return round * kNoPlace + acting; }
  /// What `now` was at the creature's latest turn.
  [[nodiscard]] int latest_turn_of(const Creature& creature) const {
    return (creature.fight.place > acting ? round - 1 : round) * kNoPlace + creature.fight.place;
  }
  /// Turns until the creature's next.
  [[nodiscard]] int turns_until(const Creature& creature) const {
    return creature.fight.place - acting + (creature.fight.place > acting ? 0 : order.size());
  }
  /// Whether a twist with this upshot is still to come, of which `holds` is true.
  [[nodiscard]] bool awaits(Upshot upshot, const auto& holds) const {
    for (TwistMask left = twists_left; left != 0; left &= left - 1) {
      const Twist& twist = encounter.plot->twists[std::countr_zero(left)];
      if (twist.upshot == upshot && holds(twist)) return true;
    }
    return false;
  }
  /// Works out each side's special rules. Call it when anything that they depend on changes.
  void derive_special_rules();
  void obstruct() {
    if (!std::exchange(obstructed, true)) derive_special_rules();
  }
  void set_apart(bool parted) {
    if (std::exchange(apart, parted) != parted) derive_special_rules();
  }
  Side& party() { return sides[0]; }
  [[nodiscard]] const Side& party() const { return sides[0]; }
  Side& foes() { return sides[1]; }
  [[nodiscard]] const Side& foes() const { return sides[1]; }
  [[nodiscard]] CreatureList empty_list() const { return CreatureList(world.combatants); }
};

inline Side& allies_of(const Creature& creature) { return *creature.fight.side; }
inline Side& foes_of(const Creature& creature) { return *creature.fight.side->opponents; }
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
