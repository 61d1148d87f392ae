// What every rule needs at hand: the party, the dice, and somewhere to count and tell what happens.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/creature/creature.hpp"
#include "engine/dice/dice.hpp"
#include "engine/world/events.hpp"
#include "engine/world/tactics.hpp"

namespace respite {

/// The party's counts for one trial.
struct Ledger {
  struct Attacks {
    std::int64_t rolls = 0;
    std::int64_t hits = 0;
    std::int64_t damage = 0;  ///< From every source, after resistance.
  };

  EnumMap<HealingSource, std::int64_t> healing;
  std::array<Attacks, 2> attacks;  ///< By the party, then by its foes.
  std::int32_t fights = 0;
  std::int32_t fights_won = 0;
  std::int32_t retreats = 0;
  std::int32_t stalemates = 0;
  std::int64_t rounds = 0;
  std::int64_t drops = 0;  ///< In fights, as are the turns.
  std::int64_t turns_down = 0;
};

struct Death {
  std::uint8_t member = 0;
  Cause cause = Cause::none;
  std::uint16_t drop = 0;           ///< Which of its drops this was; 0 if it died on its feet.
  const Profile* killer = nullptr;  ///< Null unless a monster felled it.
};

struct World {
  Dice dice;
  Tactics tactics;
  std::vector<Creature> party;
  std::span<const Creature> foes_with_auras;  ///< The foes of the fight under way, if any of them has one.
  Ledger ledger;
  std::vector<Death> deaths;  ///< In order, raised or not. Clearing it keeps its room.
  Listener* listener = nullptr;

  /// Those whose auras may cover the creature.
  [[nodiscard]] std::span<const Creature> aura_bearers(const Creature& creature) const {
    return creature.rules != nullptr ? std::span(party) : foes_with_auras;
  }

  template <class Happening>
  void tell(const Happening& happening) {
    if (listener != nullptr) [[unlikely]]
      pass_on(happening);
  }

 private:
  template <class Happening>
  [[gnu::cold, gnu::noinline]] void pass_on(const Happening& happening) {
    listener->hear(Event(std::in_place_type<Happening>, happening));
  }
};

}  // namespace respite
