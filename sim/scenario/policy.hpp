// How a party weighs its hurts against what lies ahead.
#pragma once

#include "engine/core/named_enum.hpp"

namespace respite::scenario {

RESPITE_NAMED_ENUM(Temper, cautious, typical, reckless, relentless)

/// Shares are of the living members' hit points or slots, taken together.
struct Policy {
  Temper preset = Temper::typical;
  bool waits = true;         ///< It takes time of its own accord: to wait for the helpless, rest or lie up.
  int fights_a_day = 5;      ///< What it expects to manage between long rests.
  int fights_a_rest = 2;     ///< And between short rests.
  double rest_below = 0.65;  ///< Of any one member's maximum.
  double stop_below = 0.5;   ///< This and all below but slots are of the unscarred maximum.
  double stop_slots = 0.2;
  double press_on_above = 0.3;  ///< Takes the place of both when the party is behind the clock.
  double lie_up_below = 0.6;
  double resume_at = 0.85;
  double give_up_below = 0.25;
  int lie_up_exhaustion = 3;  ///< 0 for never.
  double bearable_dead = 0;   ///< It goes home when a larger share of the party is lost for good.

  bool operator==(const Policy&) const = default;
};

constexpr Policy policy_of(Temper temper) {
  switch (temper) {
    case Temper::cautious:
      return {.preset = temper,
              .fights_a_day = 3,
              .fights_a_rest = 1,
              .rest_below = 0.8,
              .stop_below = 0.7,
              .stop_slots = 0.4,
              .press_on_above = 0.55,
              .lie_up_below = 0.8,
              .resume_at = 0.95,
              .give_up_below = 0.5,
              .lie_up_exhaustion = 1,
              .bearable_dead = 0};
    case Temper::reckless:
      return {.preset = temper,
              .fights_a_day = 8,
              .fights_a_rest = 3,
              .rest_below = 0.4,
              .stop_below = 0.3,
              .stop_slots = 0,
              .press_on_above = 0,
              .lie_up_below = 0.3,
              .resume_at = 0.6,
              .give_up_below = 0,
              .lie_up_exhaustion = 4,
              .bearable_dead = 1};
    case Temper::relentless:
      return {.preset = temper,
              .waits = false,
              .fights_a_day = 100,
              .fights_a_rest = 100,
              .rest_below = 0,
              .stop_below = 0,
              .stop_slots = 0,
              .press_on_above = 0,
              .lie_up_below = 0,
              .resume_at = 0,
              .give_up_below = 0,
              .lie_up_exhaustion = 0,
              .bearable_dead = 1};
    case Temper::typical: break;
  }
  return {};
}

}  // namespace respite::scenario
