// What every rule needs at hand: the party, the dice, and somewhere to count and tell what happens.
#pragma once

#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/creature/creature.hpp"
#include "engine/dice/dice.hpp"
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

/// A trial in words, a line for each thing that happened.
using Story = std::vector<std::string>;

/// A story ends with a line that says so when it is this long.
inline constexpr std::size_t kMaxStoryLines = 100'000;

struct World {
  Dice dice;
  Tactics tactics;
  std::vector<Creature> party;
  std::span<const Creature> foes_with_auras;  ///< The foes of the fight under way, if any of them has one.
  Ledger ledger;
  std::vector<Death> deaths;  ///< In order, raised or not. Clearing it keeps its room.
  Story* story = nullptr;

  /// Those whose auras may cover the creature.
  [[nodiscard]] std::span<const Creature> aura_bearers(const Creature& creature) const {
    return creature.rules != nullptr ? std::span(party) : foes_with_auras;
  }

  /// Adds a line to the story, if one is being told. A `Creature` prints as its name.
  template <class... Args>
  void tell(fmt::format_string<const Args&...> line, const Args&... args) {
    if (story != nullptr) [[unlikely]]
      add_line(line, fmt::make_format_args(args...));
  }

 private:
  [[gnu::cold]] void add_line(fmt::string_view line, fmt::format_args args) const;
};

/// "Goblin 2".
std::string display_name(const Creature& creature);

/// An enumerator's name with spaces for its underscores.
std::string in_words(std::string_view name);

/// "grappled, restrained".
std::string in_words(Conditions conditions);

}  // namespace respite

template <>
struct fmt::formatter<respite::Creature> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static format_context::iterator format(const respite::Creature& creature, format_context& context);
};
