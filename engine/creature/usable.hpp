// Whether a creature can use an option now, in a fight or out of one.
#pragma once

#include "engine/creature/creature.hpp"

namespace respite {

inline bool can_pay(const Creature& creature, const Option& option, PoolMask usable) {
  return (option.pools & ~usable) == 0 && (!option.costs_several || creature.can_afford(*option.action));
}

/// Whether the conditions in `when` that are about the user alone hold.
inline bool is_fit_for(const Creature& user, EnumSet<When> when) {
  return when.empty() || ((!when.has(When::moving) || !user.conditions.has_any(kImmobile)) &&
                          (!when.has(When::bloodied) || user.bloodied()) &&
                          (!when.has(When::fresh) || user.exhaustion == 0) &&
                          (!when.has(When::raging) || user.has(Condition::raging)));
}

/// All that it asks of its user, who will spend only from `usable`. A fight has its own questions to add.
inline bool can_use(const Creature& user, const Option& option, PoolMask usable) {
  return can_pay(user, option, usable) && (user.can_cast() || !option.action->spell_level) &&
         is_fit_for(user, option.action->when);
}

/// Outside the turns of a fight, which some options need.
inline bool can_use_at_leisure(const Creature& user, const Option& option) {
  return can_use(user, option, user.pools_left) &&
         !option.action->when.has_any(
             {When::first_round, When::after_attack, When::after_kill, When::after_hitting_bloodied});
}

inline bool can_go_to(const Option& option, const Creature& user, const Creature& patient) {
  return option.aim != Aim::self || &user == &patient;
}

}  // namespace respite
