// What an action can be expected to do, before the target is known.
#pragma once

#include "engine/creature/profile.hpp"

namespace respite {

/// The share of attacks that hit, and of saves that fail, between evenly matched creatures.
inline constexpr float kUsualChance = 0.6F;

Option appraise(const Action& action, const Profile& user);

/// Mean damage of one attack of this strike, if it hits, or to one target that fails its saves.
float mean_damage(const Strike& strike);

/// Damage to one target, if it all lands.
inline float full_damage(const Option& option) {
  return option.attack_damage + option.save_damage + option.sure_damage;
}

inline bool is_hostile(Aim aim) { return aim != Aim::self && aim != Aim::ally; }

}  // namespace respite
