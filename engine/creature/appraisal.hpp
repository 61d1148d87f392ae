// What an action can be expected to do, before the target is known.
#pragma once

#include "engine/creature/profile.hpp"

namespace respite {

/// The share of attacks that hit, and of saves that fail, between evenly matched creatures.
inline constexpr float kUsualChance = 0.6F;

Option appraise(const Action& action, const Profile& user);

/// Mean damage of one attack of this strike, if it hits, or to one target that fails its saves.
float mean_damage(const Strike& strike);

/// The turns that an effect takes from a foe, or adds to an ally.
float control_of(const Effect& effect, bool hostile);

/// Damage to one target, if it all lands.
inline float full_damage(const Option& option) {
  return option.attack_damage + option.save_damage + option.sure_damage;
}

/// Whether the strike is only of use against some foes: a hold, a swallow, a power word.
inline bool is_choosy(const Strike& strike) {
  return !strike.needs.empty() || !strike.unless.empty() ||
         (strike.damage.roll.empty() && !strike.effects.empty() &&
          (strike.effects.front().damage.empty() || !strike.effects.front().susceptible.only.empty() ||
           strike.effects.front().susceptible.in_metal));
}

/// Whether it only keeps a foe out of the fight, and is over as soon as the party turns on that foe.
inline bool only_sidelines(const Effect& effect) {
  return effect.conditions.has(Condition::banished) ||
         (effect.duration.endings.has(Ending::damage) && !effect.conditions.has_any(kDefenceless));
}

inline bool is_hostile(Aim aim) { return aim != Aim::self && aim != Aim::ally; }

/// For a bonus action: a boon or a spell prepares the action, and anything else follows it up.
inline bool goes_before_the_action(const Option& option) {
  return (!is_hostile(option.aim) && !option.action->when.has(When::after_attack)) || option.slot > 0 ||
         option.action->unlocks != 0;
}

}  // namespace respite
