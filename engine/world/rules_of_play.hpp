// Where the editions' rules of a fight differ. What differs in their content is in the content.
#pragma once

#include "engine/core/vocabulary.hpp"

namespace respite {

/// The defaults are those of 2014.
struct RulesOfPlay {
  bool surprise_costs_a_turn = true;
  bool conditions_sway_initiative =
      false;                     ///< Advantage if invisible; disadvantage if surprised or incapacitated.
  bool grapples_hinder = false;  ///< Disadvantage on attacks against all but the grappler.
  bool one_slot_a_turn = false;  ///< Or else a spell as a bonus action leaves only a cantrip.
  int hardest_concentration = kMaxHitPoints;
};

constexpr RulesOfPlay rules_of_play(Edition edition) {
  if (edition == Edition::of_2014) return {};
  return {.surprise_costs_a_turn = false,
          .conditions_sway_initiative = true,
          .grapples_hinder = true,
          .one_slot_a_turn = true,
          .hardest_concentration = 30};
}

}  // namespace respite
