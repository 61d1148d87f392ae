// The moments within a trial's days, for whoever tallies them. With no onlooker, a trial takes no notes.
#pragma once

#include <cstdint>
#include <span>

#include "sim/expedition/outcome.hpp"

namespace respite::expedition {

/// Which of a plan's fights this is. No trial has two in the same place.
struct FightPlace {
  int day = 0;  ///< From 0, as if each earlier stage had taken all its days.
  bool wanderers = false;
  int number =
      0;  ///< From 0: among the fights written for that day, or planned on it, or with its wanderers.
};

/// One fight, for the party as it is then, newcomers and all.
struct Bout {
  FightPlace place;
  FightResult result = FightResult::won;
  std::span<const MemberState> before;
  std::span<const MemberState> after;  ///< Once the fallen have been seen to.
  std::uint64_t rounds = 0;
  std::uint64_t damage_taken = 0;
  std::uint64_t drops = 0;
  std::uint64_t deaths = 0;
};

class Onlooker {
 public:
  virtual ~Onlooker() = default;

  virtual void see_fight(const Bout& /*bout*/) {}
  /// Once for each day begun, counting from 0, before anything is spent because the night is near.
  virtual void see_dusk(int /*day*/, std::span<const MemberState> /*founders*/, const Totals& /*totals*/) {}
};

}  // namespace respite::expedition
