// What a written step may hold besides its foes: a trap, a plot, loot, and what it depends on.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/battle/plot.hpp"

namespace respite::scenario {

struct Troop;

// clang-format off
RESPITE_NAMED_ENUM(StepEnding,
    won, fled, defeated, stalemate, failed,  // in the order of FightResult
    escaped,  // any foe did, however the fight ended
    sprung, avoided,
    done,     // any other kind of step
    skipped)
// clang-format on

/// How a step ended: a bit for each `StepEnding`, and then one for each of its `Scene::foes` that escaped.
using Endings = std::uint64_t;
inline constexpr std::size_t kMaxKindsTracked = 64 - count_of<StepEnding>;
constexpr Endings ended(StepEnding ending) { return Endings{1} << index_of(ending); }
constexpr Endings escape_of(std::size_t kind) { return Endings{1} << (count_of<StepEnding> + kind); }
inline constexpr Endings kGotPast =
    ended(StepEnding::won) | ended(StepEnding::sprung) | ended(StepEnding::avoided) | ended(StepEnding::done);

/// That an earlier step ended in one of some ways, or that it did not.
struct Proviso {
  std::size_t landmark = 0;
  Endings any_of = 0;
  bool wanted = true;
  bool same_stage = false;
  std::string text;
  bool operator==(const Proviso&) const = default;
};
using Provisos = std::vector<Proviso>;

/// One try by the party's ablest at spotting or disarming a trap.
struct Precaution {
  std::optional<double> chance;  ///< In place of a check.
  Ability ability = Ability::wisdom;
  int dc = 10;
  bool operator==(const Precaution&) const = default;
};

struct Hazard {
  std::vector<Strike> strikes;
  std::optional<Precaution> spot;
  std::optional<Precaution> disarm;
  bool operator==(const Hazard&) const = default;
};

/// A kind of loot: a pool of the members' own, or a counter of the rule set's.
struct Findable {
  std::string name;
  bool counter = false;
  int uses_each = 1;
  bool operator==(const Findable&) const = default;
};

struct Find {
  std::size_t kind = 0;  ///< Among `Itinerary::findables`.
  Roll count;
  bool operator==(const Find&) const = default;
};

/// The magic items of one step.
struct Treasure {
  struct Gift {
    std::size_t member = 0;
    std::string item;
    bool operator==(const Gift&) const = default;
  };
  std::size_t bit = 0;  ///< In a set of finds; 0 if there are no items.
  std::vector<Gift> gifts;
  bool operator==(const Treasure&) const = default;
};

struct Loot {
  std::vector<Find> finds;
  Treasure treasure;

  [[nodiscard]] bool empty() const { return finds.empty() && treasure.gifts.empty(); }
  bool operator==(const Loot&) const = default;
};

/// The rest of a written fight.
struct Scene {
  std::shared_ptr<const Troop> allies;
  std::vector<std::shared_ptr<const Troop>> waves;  ///< That the plot points into.
  Plot plot;
  std::vector<Provisos> provisos;    ///< For each twist.
  std::vector<const Profile*> foes;  ///< Each kind that it names.
  bool operator==(const Scene&) const = default;
};

}  // namespace respite::scenario
