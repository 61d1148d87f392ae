// Taking damage, down to 0 hit points and past it.
#pragma once

#include "engine/world/world.hpp"

namespace respite {

/// `amount` after immunity, resistance and vulnerability. Never negative.
int after_defences(const Creature& target, int amount, DamageType type);

/// Takes damage that does nothing but lower hit points. False, and nothing is taken, if it would meet
/// temporary hit points or a borrowed shape, or reach 0.
inline bool take_flesh_wound(Creature& target, int amount) {
  target.wounded |= amount > 0;
  if ((target.temp_hp | target.form_hp) != 0 || amount >= target.hp) return false;
  target.hp -= amount;
  return true;
}

void take_damage(World& world, Creature& target, const Blow& blow);

/// Falls to 0 hp, with `leftover` damage past it.
void drop(World& world, Creature& target, const Blow& blow = {}, int leftover = 0);

void die(World& world, Creature& creature, Cause cause);

/// Call after lowering the maximum or an ability score, or adding exhaustion: refreshes the creature, and
/// kills it if one of them has run out. `cause` is for a maximum of 0.
void settle_losses(World& world, Creature& creature, Cause cause);

/// `cause` is what it dies of if that was the last of it.
void lose_maximum(World& world, Creature& creature, event::Lessening how, int points, Cause cause,
                  std::string_view to = {});

void add_exhaustion(World& world, Creature& creature, int levels);

}  // namespace respite
