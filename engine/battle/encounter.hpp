// What a fight starts from.
#pragma once

#include <span>

#include "engine/battle/plot.hpp"

namespace respite {

struct Encounter {
  std::span<const FoeGroup> foes;  ///< At most kMaxFoes in all.
  Surprise surprise = Surprise::nobody;
  // What the party expects, this fight included, so that it can ration what it has.
  int fights_until_short_rest = 1;
  int fights_until_long_rest = 1;
  int distance = 0;                  ///< Feet between the sides at the start.
  std::span<const FoeGroup> allies;  ///< Monsters that fight for the party, as far as there is room.
  int minute = 0;                    ///< Since the trial began.
  int fights_until_dawn = 1;         ///< As the two above, for the charges of items.
  const Plot* plot = nullptr;
  TwistMask twists = ~TwistMask{0};  ///< Those of its plot that may come about this time.
};

}  // namespace respite
