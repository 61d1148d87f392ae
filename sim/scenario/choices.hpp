// The tables of a scenario that say how it is played: `tactics`, `policy`, `encounters` and `afterwards`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/input/fields.hpp"
#include "sim/scenario/itinerary.hpp"

namespace respite::scenario {

/// How fights are drawn. A stage's table is laid over the scenario's, and a step's over the stage's.
struct Encounters {
  std::optional<Edition> budget;  ///< If the file names one.
  double scale = 1;
  Mix mix;
  bool foes_given = false;     ///< The file has weighted the crowds itself.
  std::optional<bool> bosses;  ///< Of a challenge above the party's level.
  std::optional<bool> mobs;    ///< Of more than two sturdy foes for each character.
  CreatureTypes types;         ///< Empty for all.
  std::vector<input::Placed<std::string>> from;
  std::vector<input::Placed<std::string>> except;
  SurpriseOdds surprise;
  std::optional<Approach> approach;
};

void describe_tactics(input::Fields& fields, Tactics& tactics);
void describe(input::Fields& fields, Policy& policy);
void describe(input::Fields& fields, Encounters& encounters);
void describe(input::Fields& fields, Afterwards& afterwards);

/// The keys `surprise` and `distance`.
void describe_opening(input::Fields& fields, Encounters& encounters);

/// A `Duration`, or a bare number, that is a whole number of days.
struct Days {
  int min = 1;

  [[nodiscard]] int parse(const input::Node& node) const;
  void read(const input::Node& node, int& days, input::Fields& /*fields*/) const { days = parse(node); }
  [[nodiscard]] input::Node schema(int days, input::Fields& fields) const;
};

/// The schema of any value of these JSON types.
input::Node any_of_types(std::vector<input::Node> types);

}  // namespace respite::scenario
