// What is written into a fight besides its foes: at such a moment, this happens.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/creature/creature.hpp"

namespace respite {

// clang-format off
RESPITE_NAMED_ENUM(Sign,
    round_starts,
    round_ends,
    // Of the monsters of one kind who are in the fight:
    falls,     // none stands, and not all ran
    bloodied,  // none stands with over half its hit points, and not all ran
    escapes)   // any has run

RESPITE_NAMED_ENUM(Upshot,
    foes_come,
    allies_come,
    escape,   // foes of one kind run, each on its own turn
    failure,  // the fight goes on, but can no longer be won
    victory)
// clang-format on

struct Moment {
  Sign sign = Sign::round_starts;
  int round = 1;
  const Profile* who = nullptr;
  std::string text;
  bool one_will_do = false;  ///< To fall, or to be bloodied.
  bool operator==(const Moment&) const = default;
};

struct Twist {
  Upshot upshot = Upshot::foes_come;
  std::vector<Moment> when;  ///< The first of them to come.
  const std::vector<FoeGroup>* newcomers = nullptr;
  const Profile* fugitive = nullptr;
  bool operator==(const Twist&) const = default;
};

/// A bit for each twist of a plot.
using TwistMask = std::uint64_t;

struct Plot {
  std::vector<Twist> twists;           ///< At most 64. Those that come together act in this order.
  std::vector<const Profile*> go_for;  ///< The foes whom the party attacks before others, in order.

  [[nodiscard]] bool empty() const { return twists.empty() && go_for.empty(); }
  [[nodiscard]] bool has(Upshot upshot) const {
    return std::ranges::count(twists, upshot, &Twist::upshot) > 0;
  }
  bool operator==(const Plot&) const = default;
};

struct Battle;

/// Whether it has come, now or earlier.
bool has_come(const Battle& battle, const Moment& moment);

/// Whether more foes are sure to come if the fight goes on.
bool foes_are_due(const Battle& battle);

/// Whether the plot has a foe run now.
bool means_to_escape(const Battle& battle, const Creature& foe);

/// A monster that ran from the fight, as against one that yielded.
inline bool has_escaped(const Creature& monster) {
  return monster.fight.gone && monster.fight.turns_fled > 0;
}

}  // namespace respite
