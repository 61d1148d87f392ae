// Whom to heal or stabilise while a fight goes on, and with what.
#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

/// False if there is none to give.
struct Treatment {
  const Option* option = nullptr;  ///< An action or a bonus action.
  Creature* patient = nullptr;

  explicit operator bool() const { return option != nullptr; }
};

struct Triage {
  bool anyone_in_need = false;  ///< If not, none of the other questions here is worth asking.
  Treatment treatment;
};
Triage triage(const Battle& battle, const Creature& healer);

/// A bonus action that gets a fallen friend up: all that there is time for in a retreat.
Treatment choose_word_for_the_fallen(const Battle& battle, const Creature& healer);

/// Second wind and the like cost nobody else anything, so they are used as soon as none of it is wasted.
const Option* choose_own_healing(const Battle& battle, const Creature& healer);

/// One of the dying who is worth the helper's action, or null.
Creature* choose_first_aid(const Battle& battle, const Creature& helper);

inline bool wants_healing_surge(const Creature& character) { return character.hp * 3 <= character.max_hp; }

}  // namespace respite
