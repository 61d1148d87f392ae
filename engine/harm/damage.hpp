// Taking damage, down to 0 hit points and past it.
#pragma once

#include "engine/harm/scene.hpp"

namespace respite {

/// All the damage of one hit, after resistance.
struct Blow {
  int amount = 0;
  bool critical = false;
  bool radiant = false;
  const Profile* source = nullptr;
};

/// `amount` after immunity, resistance and vulnerability. Never negative.
int after_defences(const Creature& target, int amount, DamageType type);

/// The part of `take_damage` for a blow that meets temporary hit points or a borrowed shape, or reaches 0.
void take_telling_blow(Scene& scene, Creature& target, const Blow& blow);

inline void take_damage(Scene& scene, Creature& target, const Blow& blow) {
  target.wounded |= blow.amount > 0;
  if (blow.amount >= target.hp || (target.temp_hp | target.form_hp) != 0) [[unlikely]]
    return take_telling_blow(scene, target, blow);
  target.hp -= blow.amount;
}

/// Falls to 0 hp, with `leftover` damage past it.
void drop(Scene& scene, Creature& target, int leftover);

void die(Scene& scene, Creature& creature, Cause cause);

/// Call after lowering the maximum or an ability score, or adding exhaustion: refreshes the creature, and
/// kills it if one of them has run out. `cause` is for a maximum of 0.
void settle_losses(Scene& scene, Creature& creature, Cause cause);

/// Lowers the maximum for good. `cause` is what it dies of if that was the last of it.
void scar(Scene& scene, Creature& creature, int points, Cause cause);

void add_exhaustion(Scene& scene, Creature& creature, int levels);

}  // namespace respite
