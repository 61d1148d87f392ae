// Whether to run, how, and with whom.
#pragma once

#include "engine/battle/battle.hpp"

namespace respite {

// clang-format off
RESPITE_NAMED_ENUM(Counsel,
    fight_on,
    retreat,
    call_off)  // neither side can hurt the other
// clang-format on

/// How many times as strong as the party the foes seem: who would run out of hit points first, if it went on
/// like this? Infinite if the party cannot hurt one of them.
float odds_against(const Battle& battle);

/// What one of the party's side makes of the fight, on its own turn.
Counsel judge_the_fight(const Battle& battle, const Creature& member);

/// How it would run this turn.
struct Flight {
  bool disengages = false;
  int feet = 0;
  float peril = 0;
};

/// It Disengages, unless the foes would then catch it and do worse than they would to one who Dashes.
Flight plan_flight(const Battle& battle, const Creature& runner, bool burdened);

/// The fallen character whom it takes up, if any: the living first, and the dead if revivify could still save
/// them. Once running, nobody goes back for one.
const Creature* choose_burden(const Battle& battle, const Creature& runner);

/// Whether a monster thinks its side beaten, and must save to stay.
bool wavers(const Battle& battle, const Creature& monster);

}  // namespace respite
