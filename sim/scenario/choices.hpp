// The tables of a scenario that say how it is played: `tactics`, `policy`, `encounters` and `afterwards`.
#pragma once

#include <string>
#include <vector>

#include "sim/input/fields.hpp"
#include "sim/scenario/itinerary.hpp"

namespace respite::scenario {

/// How fights are drawn. A stage's table is laid over the scenario's, and a step's over the stage's.
struct Encounters {
  Edition edition = Edition::of_2014;
  double scale = 1;
  Mix mix;
  CreatureTypes types;  ///< Empty for all.
  std::vector<input::Placed<std::string>> from;
  std::vector<input::Placed<std::string>> except;
  SurpriseOdds surprise;
};

void describe_tactics(input::Fields& fields, Tactics& tactics);
void describe(input::Fields& fields, Policy& policy);
void describe(input::Fields& fields, Encounters& encounters);
void describe(input::Fields& fields, Afterwards& afterwards);

/// The key `surprise`.
void describe_surprise(input::Fields& fields, SurpriseOdds& surprise);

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
