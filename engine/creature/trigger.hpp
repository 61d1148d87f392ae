// The rule language: when this happens, if that holds, roll this, and apply that. Rule sets, class features
// and monsters' traits are all written in it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/creature/action.hpp"

namespace respite {

inline constexpr int kMaxCounters = 8;
inline constexpr int kMaxCount = 30'000;
inline constexpr int kMaxOwnCounters = 4;
inline constexpr int kMaxOwnCount = 255;

/// A rule set's counters are numbered first, and then those of the creature itself.
constexpr bool is_own_counter(std::size_t counter) { return counter >= kMaxCounters; }
/// Its pools come last, so that its triggers can read and change those too.
inline constexpr std::size_t kFirstPoolCounter = kMaxCounters + kMaxOwnCounters;

// clang-format off
/// What can set a trigger off. The names are those that files use.
RESPITE_NAMED_ENUM(Cue,
    damage, critical_hit, about_to_drop, drop, damage_while_down,
    before_death_save, death_save_success, death_save_failure, natural_1, natural_20, stabilised, waking, raised, healed,
    failed_save, slot_spent, kill, companion_drop, companion_death, counter_rise, turn_start, turn_end,
    fight_start, fight_end, rest_start, rest_end, interrupted_rest, dawn, downtime_day, restock, level_up)

/// What stands between a trigger and its effect.
RESPITE_NAMED_ENUM(TestKind,
    none,
    chance,    // the effect comes about with this probability
    save,      // a success avoids it
    check,     // a success earns it
    counter,   // it costs so much of a counter
    pool)      // or so many uses
// clang-format on
using Cues = EnumSet<Cue>;

struct Test {
  TestKind kind = TestKind::none;
  Amount amount;  ///< The probability, DC or cost.
  Ability ability = Ability::constitution;
  bool medicine = false;      ///< A check with that skill, in place of the ability.
  bool by_companion = false;  ///< The best of the others makes the check.
  std::uint8_t index = 0;     ///< Of the counter or pool.
  bool operator==(const Test&) const = default;
};

RESPITE_NAMED_ENUM(Recipients, self, companions, party)

struct Row;

struct Consequence {
  Amount condition = 1;
  Test test;
  Effect effect;
  Recipients to = Recipients::self;
  std::vector<Row> table;              ///< One row follows the effect.
  Amount roll;                         ///< That picks the row; nothing, to pick by weight.
  std::vector<Consequence> otherwise;  ///< At most one, for when the test does not bring the effect.

  /// Whether its table leaves nothing to chance.
  [[nodiscard]] bool has_one_sequel() const;
  bool operator==(const Consequence&) const;
};

struct Row {
  int low = 0;
  int high = 0;
  Amount weight = 1;
  Consequence consequence;
  bool operator==(const Row&) const = default;
};

/// Counters have a bit each by their position. So have kinds of rest, and then the roles that they play.
using Which = std::uint16_t;
constexpr Which bit_for(std::size_t position) { return static_cast<Which>(1U << position); }
constexpr Which bit_for(RestRole role) { return bit_for(kMaxRestKinds + index_of(role)); }

struct Trigger {
  std::string name;  ///< Empty for one that a key stands for, which is told only by what it does.
  Cues cues;
  EnumMap<Cue, Which>
      among;  ///< For a cue that concerns one kind of rest or one counter: those that will do.
  bool once_for_the_party = false;
  Consequence consequence;
  bool operator==(const Trigger&) const = default;
};

struct Triggers {
  std::vector<Trigger> list;  ///< In the order in which they act.
  Cues cues;                  ///< Of them all.

  void add(Trigger trigger) {
    cues |= trigger.cues;
    list.push_back(std::move(trigger));
  }
  bool operator==(const Triggers&) const = default;
};

/// Calls `visit` with the consequence, and each that can follow from it.
template <class Visit>
void for_each_branch(const Consequence& consequence, const Visit& visit) {
  visit(consequence);
  for (const Row& row : consequence.table) for_each_branch(row.consequence, visit);
  for (const Consequence& other : consequence.otherwise) for_each_branch(other, visit);
}

/// What a counter can cost while it stands. `healing` is a percentage of all that is regained.
RESPITE_NAMED_ENUM(Penalty, maximum, d20, ac, healing)

struct Burden {
  Amount condition;
  EnumMap<Penalty, Amount> penalties;
  Conditions conditions;
  bool operator==(const Burden&) const = default;
};

/// A count of the designer's own, from 0 to `most`.
struct Counter {
  std::string name;
  bool of_party = false;
  Amount start;
  Amount most = kMaxCount;
  std::vector<Burden> burdens;
  bool operator==(const Counter&) const = default;
};

}  // namespace respite
