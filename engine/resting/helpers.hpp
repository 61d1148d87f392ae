// Having one of the party meet a need.
#pragma once

#include <span>

#include "engine/harm/apply.hpp"
#include "engine/harm/healing.hpp"
#include "engine/resting/camp_state.hpp"
#include "engine/tactics/helpers.hpp"

namespace respite {

inline Carers carers_of(const CampState& camp) {
  Carers carers{camp.world, camp.needs_met};
  for (int member = 0; member < camp.size(); ++member)
    carers.may_prepare |= static_cast<std::uint64_t>(camp.campers[member].may_prepare) << member;
  return carers;
}

inline void serve(World& world, const Helper& helper, std::span<Creature* const> targets) {
  use_in_camp(world, *helper.user, helper.action(), targets);
}
inline void serve(World& world, const Helper& helper, Creature& target) {
  Creature* const only = &target;
  serve(world, helper, {&only, 1});
}

}  // namespace respite
