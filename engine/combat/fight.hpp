#pragma once

#include <memory>

#include "engine/battle/encounter.hpp"
#include "engine/world/world.hpp"

namespace respite {

struct Battle;

/// Plays the fights of one world, in room that it keeps from each to the next.
class Battlefield {
 public:
  explicit Battlefield(World& world);
  ~Battlefield();

  /// Plays a fight and its aftermath, and counts it in the ledger. Afterwards nobody is dying, though some
  /// may be stable at 0 hp. Every turn takes its dice from its own section of `stream`.
  FightResult fight(const Encounter& encounter, Stream stream);

 private:
  std::unique_ptr<Battle> battle_;
};

}  // namespace respite
