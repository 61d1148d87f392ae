// How well the party is fed, housed and doctored tonight, and what it may catch.
#pragma once

#include "engine/resting/camp_state.hpp"

namespace respite {

/// Draws today's ratings, if that has not been done.
void draw_ratings(CampState& camp);

/// Casts a spell for food and one for shelter, where that would raise tonight's rating.
void improve_lodging(CampState& camp);

/// Casts a spell that keeps the whole party from ambush for a pause of so many minutes, or with 0 for the
/// night. False if nobody can.
bool conjure_refuge(CampState& camp, int minutes);

/// Casts a spell that feeds the party, unless it has had one today. False if it goes without.
bool conjure_food(CampState& camp);

/// Gives each member their ratings and quality, for a rest that begins now.
void rate_rest(CampState& camp);

/// Uses a healer's kit on each wounded member who has had nothing better, but keeps some for the dying.
void dress_wounds(CampState& camp);

/// Counts and tells the qualities.
void record_night(CampState& camp);

/// The night's risk of disease and poison.
void risk_exposure(CampState& camp, int member);

}  // namespace respite
