#pragma once

#include <string>

#include "sim/scenario/cast.hpp"

namespace respite::scenario {

struct Scenario {
  std::string name = "Scenario";
  Itinerary itinerary;
  CastNotes notes;
};

/// Reads the scenario of a `Documents`. What it gives is of no use if it added to `problems`.
Scenario read_scenario(const input::Node& document, Library& library, input::Problems& problems);

}  // namespace respite::scenario
