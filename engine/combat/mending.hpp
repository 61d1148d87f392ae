// Healing and first aid while a fight goes on.
#pragma once

#include "engine/combat/battle.hpp"

namespace respite {

/// Heals or stabilises whoever the tactics say needs it. True if that took its action; the turn records
/// whether it took the bonus action.
bool mend(Battle& battle, Creature& healer);

/// Whether `mend` could have anything to do.
inline bool might_mend(Battle& battle, const Creature& healer) {
  const Playbook& playbook = healer.profile->playbook;
  if (!playbook.action.healing.empty() || !playbook.bonus_action.healing.empty()) return true;
  return in_party(healer) &&
         ((battle.scene.tactics.first_aid && battle.party().has_fallen()) || healer.rules->surge_dice > 0);
}

}  // namespace respite
