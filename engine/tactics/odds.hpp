// What a creature can expect of an attack, and a side of the fight.
#pragma once

#include "engine/battle/battle.hpp"
#include "engine/creature/appraisal.hpp"

namespace respite {

/// The share of hits that disadvantage turns into misses.
inline constexpr float kSparedByDisadvantage = 1 - kUsualChance;

inline float turn_of(const Creature& creature) { return creature.profile->playbook.threat * kUsualChance; }

inline float hp_to_lose(const Creature& creature) {
  return static_cast<float>(creature.hp + creature.temp_hp + creature.form_hp);
}

/// A lost turn, and the healing that gets it up again.
inline float cost_of_a_drop(const Creature& creature) {
  return turn_of(creature) + static_cast<float>(creature.max_hp) / 4;
}

/// How a side looks from across the table.
struct Strength {
  float hp = 0;
  float damage = 0;  ///< In a round, allowing for misses.
};

inline Strength strength_of(const Side& side) {
  int hp = 0;
  float threat = 0;
  for (const Creature* member : side.standing) {
    hp += member->hp + member->form_hp;
    threat += member->profile->playbook.threat;
  }
  return {.hp = static_cast<float>(hp), .damage = threat * kUsualChance};
}

/// Whether the party can expect to fell its last foe within a round.
inline bool can_finish_this_round(const Battle& battle) {
  return strength_of(battle.foes()).hp <= strength_of(battle.party()).damage;
}

/// The share of its first round's damage that a side deals in an average round, while it is felled one by
/// one.
inline float staying_power(const Side& side) { return (1 + 1 / static_cast<float>(side.count())) / 2; }

/// Half of it is down, or it has under a third of its hit points.
bool is_battered(const Side& side);

float chance_to_hit(int to_hit, int ac);

/// 1 for an option with no save.
float chance_to_fail(const Creature& target, const Option& option);

/// How much of some damage gets past resistance and immunity.
float share_taken(const Creature& target, DamageType type);

/// To one target that fails a save by the chance `fails`. `hindered` is disadvantage on attack rolls.
float expected_damage(const Option& option, const Creature& target, float fails, bool hindered = false);

/// How long the standing members of the other side would take to fell all of this one, with the attacks that
/// they have and against these defences. Infinite if there is one whom none of them can hurt. With `only`,
/// to fell those of that kind.
float rounds_to_fell(const Side& side, const Profile* only = nullptr);

}  // namespace respite
