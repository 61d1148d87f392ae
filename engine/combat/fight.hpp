#pragma once

#include <memory>
#include <span>

#include "engine/world/world.hpp"

namespace respite {

struct Encounter {
  std::span<const FoeGroup> foes;  ///< At most kMaxFoes in all.
  Surprise surprise = Surprise::nobody;
  // What the party expects, this fight included, so that it can ration what it has.
  int fights_until_short_rest = 1;
  int fights_until_long_rest = 1;
  int distance = 0;                  ///< Feet between the sides at the start.
  std::span<const FoeGroup> allies;  ///< Monsters that fight for the party, as far as there is room.
};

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
