#include <algorithm>

#include "sim/content/bestiary.hpp"

namespace respite::content {
namespace {

/// The types of damage that the action deals to a foe, who may be in the air.
DamageTypes damage_types(const Action& action, bool aloft) {
  DamageTypes types;
  const auto note = [&](const Damage& damage) {
    if (damage.roll.highest() > 0) types |= damage.type;
  };
  for (const Strike& strike : action.strikes) {
    if (strike.aim == Aim::self || strike.aim == Aim::ally || !strike.needs.empty()) continue;
    if (aloft && strike.reach == Reach::melee) continue;
    note(strike.damage);
    std::ranges::for_each(strike.extra_damage, note);
    for (const Effect& effect : strike.effects) std::ranges::for_each(effect.damage, note);
  }
  return types;
}

bool shrugs_off(const Profile& monster, const Action& action) {
  return action.spell_level && monster.has(Trait::spell_immunity) &&
         *action.spell_level <= monster.trait_amounts[Trait::spell_immunity];
}

}  // namespace

bool can_damage(std::span<const Profile* const> party, const Profile& monster) {
  DamageTypes harmful;
  std::size_t able = 0;
  for (const Profile* const member : party) {
    const bool aloft = monster.playbook.aloft && !member->has(Trait::flying);
    DamageTypes own;
    for (const Action& action : member->actions) {
      if (action.timing == Timing::action && action.costs.empty() && !shrugs_off(monster, action))
        own |= damage_types(action, aloft) - monster.immunities - monster.absorbs;
    }
    harmful |= own;
    able += own.empty() ? 0 : 1;
  }
  const bool stays_down =
      !monster.has(Trait::regenerates_from_zero) || harmful.has_any(monster.stops_regeneration);
  return able > 0 && able * 2 >= party.size() && stays_down;
}

}  // namespace respite::content
