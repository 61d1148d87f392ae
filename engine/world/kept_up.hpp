// What characters bring from one fight into the next, besides themselves.
#pragma once

#include <vector>

#include "engine/creature/creature.hpp"

namespace respite {

/// One part of a spell that has time left to run, or a companion that is hurt.
struct KeptUp {
  Creature* source = nullptr;
  const Profile* true_form = nullptr;  ///< The source's. A new level ends it.
  int falls = 0;                       ///< The source's drops and deaths. Another ends a spell.
  const Action* action = nullptr;      ///< Null for a companion.
  const Effect* effect = nullptr;
  Creature* target = nullptr;  ///< A character, or else
  const Profile* monster = nullptr;
  int hp = 0;     ///< Of the monster, or of the target's borrowed shape.
  int until = 0;  ///< The minute of the trial at which a spell runs out.
};

/// A short rest mends a companion that lives. A long one brings back any, and ends spells.
inline void rest_what_is_kept(std::vector<KeptUp>& kept_up, const Creature& source, RestRole role) {
  std::erase_if(kept_up, [&](const KeptUp& kept) {
    return kept.source == &source && (role == RestRole::long_ || (kept.action == nullptr && kept.hp > 0));
  });
}

}  // namespace respite
