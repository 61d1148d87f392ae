// A trait or action once it is understood, and its form in our documents.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/creature/action.hpp"
#include "sim/input/node.hpp"

namespace respite::importing {

struct Move {
  std::string name;
  Timing timing = Timing::action;
  EnumSet<When> when;
  std::string uses;  ///< "3/day", "recharge 5"
  std::string pool;  ///< Shared with other moves, in place of `uses`.
  int legendary_cost = 1;

  Strike strike;
  bool thrown = false;  ///< An attack that is made in melee or at range. Each way is a move of its own.
  std::optional<int> range;
  std::string area;   ///< "cone 30"
  std::string makes;  ///< The strikes of other moves, in place of `strike`.
  int guard = 0;
};

/// To what a hit deals.
void add_damage(Strike& strike, const Damage& part);
float mean_damage(const Strike& strike);

/// Sets how far it reaches from its user. Melee has no lengths, so a very long reach also strikes at range.
void set_distance(Move& move, Reach reach, int feet);

/// `shape` is one of our documents', or "emanation". It starts at the user unless a distance is set after.
void aim_at_area(Move& move, std::string_view shape, int feet);

input::Node to_node(const Move& move);

/// "drains-max, feeds"
template <NamedEnum E>
std::string names_in(EnumSet<E> set) {
  std::string names;
  for (const E value : values_of<E>) {
    if (set.has(value)) names.append(names.empty() ? "" : ", ").append(name_of(value));
  }
  for (char& letter : names) letter = letter == '_' ? '-' : letter;
  return names;
}

/// The table under `key`, made if it is not there.
input::Node& table_in(input::Node& table, std::string_view key);

/// Sets the key unless the text is empty.
void set_text(input::Node& table, std::string_view key, std::string text);

}  // namespace respite::importing
