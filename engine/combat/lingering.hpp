// Effects that last beyond the action that caused them, and concentration.
#pragma once

#include "engine/battle/effects.hpp"

namespace respite {

/// Puts the lingering parts of an effect on the target.
void linger(Battle& battle, Creature& source, const Action& action, const Effect& effect, Creature& target,
            bool worsened = false);

/// Makes it one of the fight's effects, with no questions asked.
void put_on(Battle& battle, const Lingering& held);
void shrug_off(Battle& battle, Creature& source, const Action& action, const Effect& effect,
               Creature& target);

void unlock(Battle& battle, Creature& user, const Action& action);

void end_effect(Battle& battle, Lingering& held);

/// Ends the sleep that it causes, and leaves the rest of it.
void awaken(Battle& battle, Lingering& held);

/// Ends the effects on the target that end this way.
void end_effects(Battle& battle, Creature& target, Ending ending);

/// Ends the effects on the target that cause any of these conditions.
void cure_effects(Battle& battle, Creature& target, Conditions cured);

void end_concentration(Battle& battle, Creature& caster);

/// Ends what a creature kept up, when it falls, leaves or can no longer act.
void let_go(Battle& battle, Creature& source);

/// Saves to keep concentration or to throw an effect off, and effects that damage breaks.
void after_damage(Battle& battle, Creature& target, int amount);

void effects_at_turn_start(Battle& battle, Creature& creature);
void effects_at_turn_end(Battle& battle, Creature& creature);

/// Ends every effect, leaving on the party whatever outlasts a fight.
void effects_at_fight_end(Battle& battle);

}  // namespace respite
