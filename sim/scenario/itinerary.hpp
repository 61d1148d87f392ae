// The part of a plan that is the same under every rule set: who sets out, and what lies ahead of them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/resting/ailment.hpp"
#include "engine/resting/schedule.hpp"
#include "sim/scenario/encounter_table.hpp"
#include "sim/scenario/policy.hpp"
#include "sim/scenario/room.hpp"

namespace respite::scenario {

inline constexpr std::size_t kMaxStages = 200;
inline constexpr std::size_t kMaxStepsInDay = 200;
inline constexpr int kMaxStepsInAll = 50'000;
inline constexpr int kMaxPlannedFights = 10'000;

/// The clock of a planned stage that sets none.
inline constexpr int kQuestDays = 30;

/// Foes that the scenario names.
struct Troop {
  Profiles profiles;  ///< As named, one for each group; and then any that are played in their place.
  std::vector<Creature> fresh;
  std::vector<FoeGroup> groups;  ///< Of `fresh`.
};

/// The chance that each side is surprised. They add up to at most 1.
struct SurpriseOdds {
  double party = 0;
  double foes = 0;
  bool operator==(const SurpriseOdds&) const = default;
};

RESPITE_NAMED_ENUM(Distance, within_reach, near, far)

/// Darkvision's range, and a fire bolt's.
inline constexpr EnumMap<Distance, int> kFeet{{0, 60, 120}};

/// How often a fight starts at each distance.
using Approach = EnumMap<Distance, double>;
inline constexpr Approach kWithinReach{{1, 0, 0}};
inline constexpr Approach kUsualApproach{{2, 1, 1}};

/// What the party may meet in one fight.
struct Opposition {
  struct Alternative {
    double at_most = 1;                           ///< The chance of this or an earlier option.
    std::shared_ptr<const Troop> troop;           ///< Either this,
    std::shared_ptr<const EncounterTable> table;  ///< or this.
    std::string text;
    Approach approach = kWithinReach;
    bool operator==(const Alternative&) const = default;
  };

  std::vector<Alternative> options;
  SurpriseOdds surprise;
  bool operator==(const Opposition&) const = default;
};

RESPITE_NAMED_ENUM(StepKind, fight, hazard, rest, march, ailment, loot)

struct Step {
  StepKind kind = StepKind::fight;
  double chance = 1;
  int minutes = 0;  ///< Of a rest or march.
  Opposition opposition;
  Hazard hazard;
  int ailment = 0;
  std::string name;
  std::optional<std::size_t> landmark;  ///< Its number among the named steps.
  Provisos provisos;                    ///< Without which it is not there.
  Provisos needs;                       ///< Without which the party cannot reach it.
  Scene scene;
  Loot loot;
  bool operator==(const Step&) const = default;
};

/// A day's steps. They can take megabytes, so the many plans of a study share them.
struct Steps {
  std::shared_ptr<const std::vector<Step>> list = std::make_shared<std::vector<Step>>();

  [[nodiscard]] auto begin() const { return list->begin(); }
  [[nodiscard]] auto end() const { return list->end(); }
  [[nodiscard]] std::size_t size() const { return list->size(); }
  const Step& operator[](std::size_t position) const { return (*list)[position]; }
  bool operator==(const Steps& other) const { return list == other.list || *list == *other.list; }
};

/// Where the party lies up.
struct Refuge {
  Setting setting;
  bool haven = false;
  bool hidden = false;  ///< From ambushes.
  int distance = 0;     ///< Days each way.
  bool operator==(const Refuge&) const = default;
};

/// So many fights to win, on days that the party plans for itself.
struct PlannedDays {
  Roll fights;
  Opposition opposition;
  std::vector<Step> hazards;  ///< On the way to each fight.
  int pace = 60;              ///< Minutes from one fight to the next.
  bool operator==(const PlannedDays&) const = default;
};

struct Stage {
  std::string name;
  int days = 1;  ///< For a planned, the most that it may take.
  int night = kFullNight;
  bool downtime = false;
  bool haven = false;
  Setting setting;
  std::size_t roster = 0;
  bool restock = false;
  bool cures = false;  ///< Each morning, someone cures diseases, poisons and curses.

  Steps steps;
  std::optional<PlannedDays> planned;
  Refuge refuge;

  double interruption = 0;     ///< For each hour of rest by day.
  double ambush = 0;           ///< For each night.
  double caught_asleep = 0.5;  ///< The share of ambushes that surprise the party.
  Opposition wanderers;

  /// `number` counts the days of the whole expedition, and `in_stage` those of this stage.
  [[nodiscard]] Day day(int number, int in_stage) const {
    return {number, in_stage, night, downtime, haven, &setting};
  }
  /// A party that lies up gets its sleep, however short the nights on the way.
  [[nodiscard]] Day day_lying_up(int number, int in_stage) const {
    return {number, in_stage, std::max(night, kFullNight), true, refuge.haven, &refuge.setting};
  }
  [[nodiscard]] int count(StepKind kind) const;
  [[nodiscard]] bool has_fights() const;
  bool operator==(const Stage&) const = default;
};

/// A member at one point of a campaign.
struct Adventurer {
  std::shared_ptr<const Profile> profile;
  int number = 0;  ///< Tells members of one name apart; 0 if there is only one.
  /// A pool has the same one in every roster, wherever it is among the others; 0 past the last.
  std::array<std::uint16_t, kMaxPools> pool_marks{};

  /// "Rogue 2".
  [[nodiscard]] std::string name() const;
  bool operator==(const Adventurer&) const = default;
};
using Roster = std::vector<Adventurer>;

int lowest_level(const Roster& roster);

RESPITE_NAMED_ENUM(Replacement, never, next_stage, next_day)

/// The downtime that follows the expedition.
struct Afterwards {
  Quality lifestyle = Quality::comfortable;
  int most_days = 365;
  bool cures = true;  ///< The town has someone to cure diseases, poisons and curses.
  Setting setting;    ///< Every night of that quality.
  bool operator==(const Afterwards&) const = default;
};

struct Itinerary {
  /// The founders, and the same party after each rise in level; then all those again for each set of
  /// `Treasure::bit`s, in order.
  std::vector<Roster> rosters;
  std::size_t rises = 0;
  std::vector<Stage> stages;
  Edition edition = Edition::of_2014;  ///< Of the rules of play.
  Tactics tactics;
  Policy policy;
  Replacement replace_dead = Replacement::never;
  std::optional<Afterwards> afterwards;
  std::vector<Findable> findables;

  std::shared_ptr<const std::vector<Ailment>> ailments;
  int forced_march = 0;  ///< Its position among them.
  Exposure exposure;

  [[nodiscard]] int days() const;
  [[nodiscard]] bool has_fights() const;
  [[nodiscard]] bool has_planned_days() const;
  bool operator==(const Itinerary&) const = default;
};

}  // namespace respite::scenario
