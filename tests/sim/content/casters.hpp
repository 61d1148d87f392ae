// Casters and their sparring partners, for tests of spells.
#pragma once

#include "engine/tactics/actions.hpp"
#include "tests/sim/content/characters/building.hpp"
#include "tests/support/arena.hpp"

namespace respite::content {

/// 40 hp and AC 15. Its attack hits on any face but 1, for 5.
inline std::shared_ptr<const Profile> brawler(const std::string& keys = "") {
  return creature_with("attacks = [{ to_hit = 30, damage = '5 slashing' }]\n" + keys).profile;
}

/// The same figures, with DC 15 and one slot of each level to 5th.
inline std::shared_ptr<const Profile> caster(const std::string& spells, const std::string& keys = "") {
  return creature_with("spellcasting = { level = 9, dc = 15, mod = 3, slots = [1, 1, 1, 1, 1], spells = '" +
                       spells + "' }\n" + keys)
      .profile;
}

inline std::shared_ptr<const Profile> bruiser(const std::string& keys = "") {
  return creature_with("hp = 200\nattacks = [{ to_hit = 30, damage = '30 slashing' }]\n" + keys).profile;
}

/// The names of the action and the bonus action that it would take now.
inline std::string intent(Arena& arena, const Creature& creature) {
  const TurnPlan plan = plan_turn(arena.battle, creature, true);
  return (plan.action != nullptr ? plan.action->action->name : "") +
         (plan.bonus_action != nullptr ? " + " + plan.bonus_action->action->name : "");
}

}  // namespace respite::content
